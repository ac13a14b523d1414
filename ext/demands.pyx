"""What a board must offer besides points: certain words, or letters that real dice can show."""

cimport cython
from libc.math cimport pow
from libc.stdint cimport UINT32_MAX, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from .limits cimport MAX_DICE, MAX_LETTERS, TOO_MANY_PATHS
from .simd cimport lowest_bit_of_64
from .walker cimport Walker

import numpy as np


cdef enum:
    NO_CELL = -1
    MERIT_BITS = 26  # below the point, so that a board far from the demands still has a slope


@cython.final
cdef class Demands(Walker):
    """Gives a board a merit for a climb to follow. It is odd just if all demands are met."""

    cdef Walker scorer
    cdef Walker pieces  # counts the pieces of the wanted words that a board holds; or None
    cdef int64_t piece_count
    cdef bint has_dice
    cdef uint64_t dice_with[MAX_LETTERS]  # for each letter, a bit for each die that has it
    cdef double penalty  # the share of its merit that a board keeps for each thing that it lacks

    # The matching in hand
    cdef int cell_of[MAX_DICE]
    cdef uint64_t tried

    def __init__(self, Walker scorer, Walker pieces, piece_count, dice_with):
        self.cells = scorer.cells
        self.scorer, self.pieces, self.piece_count = scorer, pieces, piece_count
        self.has_dice = dice_with is not None
        if self.has_dice:
            self.dice_with = dice_with
        self.penalty = max(0.8, 0.5 ** (<double>(MERIT_BITS - 4) / (piece_count + self.cells)))

    def met_by(self, const uint8_t[:, ::1] boards):
        cdef uint8_t[::1] met = np.zeros(boards.shape[0], np.uint8)
        cdef Py_ssize_t i
        with nogil:
            for i in range(boards.shape[0]):
                met[i] = self.shortfall(&boards[i, 0]) == 0
        return np.asarray(met).view(bool)

    cdef int64_t score(self, const uint8_t* letters) noexcept nogil:
        cdef int64_t points = self.scorer.score(letters), lacking = self.shortfall(letters)
        if points == TOO_MANY_PATHS:
            return points
        cdef double merit = (min(points, <int64_t>UINT32_MAX) + 1) << MERIT_BITS
        if lacking:
            # Without a cliff, a board that lacks just one thing would often be the best.
            return 2 * <int64_t>(merit * pow(self.penalty, lacking) / 2)
        return 2 * <int64_t>merit + 1

    cdef int64_t shortfall(self, const uint8_t* letters) noexcept nogil:
        """The pieces that the board lacks, and the cells that are left without a die."""
        cdef int64_t lacking = 0
        cdef int cell
        if self.pieces is not None:
            lacking = self.piece_count - self.pieces.score(letters)
        if self.has_dice:
            memset(self.cell_of, NO_CELL, sizeof(self.cell_of))
            for cell in range(self.cells):
                self.tried = 0
                lacking += not self.find_die(letters, cell)
        return lacking

    cdef bint find_die(self, const uint8_t* letters, int cell) noexcept nogil:
        """Gives the cell a die, if need be by finding another for the cell that has it."""
        cdef uint64_t left = self.dice_with[letters[cell]] & ~self.tried
        cdef int die
        while left:
            die = lowest_bit_of_64(left)
            self.tried |= 1ULL << die
            if self.cell_of[die] == NO_CELL or self.find_die(letters, self.cell_of[die]):
                self.cell_of[die] = cell
                return True
            left &= ~self.tried
        return False
