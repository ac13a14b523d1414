"""What the two ways of scoring a board have in common."""

from libc.string cimport memset

from .limits cimport TOO_MANY_PATHS

import numpy as np


cdef class Walker:
    """Scores boards of one shape. It keeps scratch space, so each thread needs its own."""

    def __init__(self, trie, neighbors, points):
        """`neighbors` lists the cells that touch each cell; `points` are by length."""
        self.trie = trie
        self.stamps = np.zeros(len(trie), np.uint32)
        self.cells = len(neighbors)
        self.points = points

    def score_all(self, const uint8_t[:, ::1] boards):
        """Takes a board of letters, from 0, in each row. Stops at the first TOO_MANY_PATHS."""
        cdef int64_t[::1] scores = np.zeros(boards.shape[0], np.int64)
        cdef Py_ssize_t i
        with nogil:
            for i in range(boards.shape[0]):
                scores[i] = self.score(&boards[i, 0])
                if scores[i] == TOO_MANY_PATHS:
                    break
        return np.asarray(scores)

    cdef int64_t score(self, const uint8_t* letters) noexcept nogil:
        """Each kind of walker supplies this."""
        return TOO_MANY_PATHS

    cdef uint32_t next_stamp(self) noexcept nogil:
        self.stamp += 1
        if self.stamp == 0:
            memset(&self.stamps[0], 0, self.stamps.shape[0] * sizeof(uint32_t))
            self.stamp = 1
        return self.stamp
