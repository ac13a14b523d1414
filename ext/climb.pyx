"""Local search: moves from board to board.

A move is a cell and a target. A target below MAX_LETTERS is the cell's new letter; any other is
MAX_LETTERS plus the cell to swap with.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .limits cimport MAX_BOARD_CELLS, MAX_LETTERS, TOO_MANY_PATHS
from .walker cimport Walker

import numpy as np


cdef enum:
    SEEN_BITS = 21


cdef inline void write_canonical(
    const uint8_t* board, const uint16_t[:, ::1] symmetries, uint8_t* canonical
) noexcept nogil:
    cdef const uint16_t* best = &symmetries[0, 0]
    cdef const uint16_t* image
    cdef Py_ssize_t number, cell, last = symmetries.shape[1] - 1
    for number in range(1, symmetries.shape[0]):
        image = &symmetries[number, 0]
        cell = 0
        while cell < last and board[image[cell]] == board[best[cell]]:
            cell += 1
        best = image if board[image[cell]] < board[best[cell]] else best
    for cell in range(last + 1):
        canonical[cell] = board[best[cell]]


def canonical_forms(const uint8_t[:, ::1] boards, const uint16_t[:, ::1] symmetries):
    cdef uint8_t[:, ::1] forms = np.empty_like(boards)
    cdef Py_ssize_t i
    with nogil:
        for i in range(boards.shape[0]):
            write_canonical(&boards[i, 0], symmetries, &forms[i, 0])
    return np.asarray(forms)


@cython.final
cdef class Climber:
    cdef Walker walker
    cdef const uint32_t[::1] allowed  # the letters of each cell
    cdef const uint16_t[:, ::1] symmetries  # that keep those
    cdef uint32_t[::1] seen  # hashes of boards; one that is overwritten is merely scored again

    def __init__(self, Walker walker, allowed, symmetries):
        self.allowed = allowed
        self.walker = walker
        self.symmetries = symmetries
        self.seen = np.zeros(1 << SEEN_BITS, np.uint32)

    cdef inline void make_move(self, uint8_t* board, int cell, int target) noexcept nogil:
        """Does nothing if a swap would leave the class."""
        cdef int other = target - MAX_LETTERS
        if other < 0:
            board[cell] = target
        elif self.allowed[cell] >> board[other] & self.allowed[other] >> board[cell] & 1:
            board[cell], board[other] = board[other], board[cell]

    def try_moves(self, const uint8_t[:, ::1] parents, const uint16_t[:, :, ::1] moves):
        """Makes each parent's moves. Returns the new boards, in canonical form, and their scores.

        Stops at the first TOO_MANY_PATHS.
        """
        cdef Py_ssize_t most = moves.shape[0] * moves.shape[1], count = 0, i, parent
        cdef uint8_t[:, ::1] boards = np.empty((most, parents.shape[1]), np.uint8)
        cdef uint8_t board[MAX_BOARD_CELLS]
        with nogil:
            for parent in range(moves.shape[0]):
                for i in range(moves.shape[1]):
                    memcpy(board, &parents[parent, 0], parents.shape[1])
                    self.make_move(board, moves[parent, i, 0], moves[parent, i, 1])
                    write_canonical(board, self.symmetries, &boards[count, 0])
                    count += self.is_new(&boards[count, 0])
        return np.asarray(boards[:count]), self.walker.score_all(boards[:count])

    cdef inline bint is_new(self, const uint8_t* board) noexcept nogil:
        cdef uint64_t digest = 1
        cdef int cell
        for cell in range(self.walker.cells):
            digest = (digest + board[cell]) * 0x9E3779B97F4A7C15ULL
        cdef uint32_t* slot = &self.seen[digest >> (64 - SEEN_BITS)]
        cdef bint new = slot[0] != <uint32_t>digest
        slot[0] = <uint32_t>digest
        return new

    def anneal(
        self, const uint8_t[::1] start, const uint16_t[:, ::1] moves, const double[::1] least
    ):
        """Tries each move in turn, and stays there if it keeps its share `least` of the score.

        Returns all boards tried, in canonical form, and their scores. Stops at TOO_MANY_PATHS.
        """
        cdef uint8_t[:, ::1] boards = np.zeros((moves.shape[0], start.shape[0]), np.uint8)
        cdef int64_t[::1] scores = np.zeros(moves.shape[0], np.int64)
        cdef const uint8_t* board = &start[0]
        cdef int64_t score = 0
        cdef Py_ssize_t i
        with nogil:
            for i in range(moves.shape[0]):
                memcpy(&boards[i, 0], board, start.shape[0])
                self.make_move(&boards[i, 0], moves[i, 0], moves[i, 1])
                scores[i] = self.walker.score(&boards[i, 0])
                if scores[i] == TOO_MANY_PATHS:
                    break
                if scores[i] >= score * least[i]:
                    board, score = &boards[i, 0], scores[i]
        return canonical_forms(boards, self.symmetries), np.asarray(scores)
