"""Exact scores of many boards that all have the same letters, a thousand boards at once.

Each letter on a board is a token, and the boards differ only in which tokens touch. So one walk
over sequences of tokens serves them all: it carries a bit for each board on which the sequence is
a path.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from .cells cimport fill_neighbors
from .limits cimport MAX_CELLS, MAX_LENGTH, MAX_LETTERS, MAX_STEPS, TOO_MANY_PATHS
from .simd cimport invariant, lowest_bit_of_64, take_bit
from .words cimport TrieNode, child_index, word_length

import numpy as np


cdef enum:
    SPAN = 16
    BLOCK = 64 * SPAN  # boards
    START = MAX_CELLS  # a token that touches all others

ctypedef struct Boards:
    uint64_t bits[SPAN]


@cython.final
cdef class AnagramWalker:
    cdef const uint32_t[:, ::1] trie
    cdef int64_t points[MAX_LENGTH + 1]  # by length
    cdef int cells
    cdef uint32_t neighbors[MAX_CELLS]
    cdef uint32_t letters  # that the boards have
    cdef uint32_t tokens[MAX_LETTERS]  # of each letter

    # The block in hand
    cdef Boards touching[MAX_CELLS + 1][MAX_CELLS]  # for two tokens, the boards where they do
    cdef uint64_t[:, ::1] holding  # for each trie node, the boards that have its word
    cdef int64_t steps

    def __init__(self, trie, neighbors, points, letters):
        """`letters` are those of each board, in any order."""
        self.trie, self.points, self.cells = trie, points, len(neighbors)
        fill_neighbors(self.neighbors, neighbors)
        for token, letter in enumerate(letters):
            self.letters |= 1 << letter
            self.tokens[letter] |= 1 << token
        self.holding = np.zeros((len(trie), SPAN), np.uint64)

    def score_all(self, const uint8_t[:, ::1] boards):
        """Stops at the first TOO_MANY_PATHS."""
        cdef int64_t[::1] scores = np.zeros(boards.shape[0], np.int64)
        cdef Py_ssize_t first = 0, board
        cdef Boards every
        memset(&every, 255, sizeof(every))
        with nogil:
            while first < boards.shape[0]:
                memset(self.touching, 0, sizeof(self.touching))
                for board in range(min(<Py_ssize_t>BLOCK, boards.shape[0] - first)):
                    self.add_board(&boards[first + board, 0], board)
                self.steps = 0
                self.walk(0, START, 0, &every)
                self.add_points(&scores[first])
                if self.steps > MAX_STEPS:
                    scores[first] = TOO_MANY_PATHS
                    break
                first += BLOCK
        return np.asarray(scores)

    cdef inline void add_board(self, const uint8_t* letters, int board) noexcept nogil:
        cdef uint8_t token[MAX_CELLS]
        cdef uint32_t used = 0, left, near
        cdef uint64_t bit = 1ULL << (board & 63)
        cdef int cell
        for cell in range(self.cells):
            left = self.tokens[letters[cell]] & ~used
            invariant(left != 0)
            token[cell] = take_bit(&left)
            used |= 1U << token[cell]
        for cell in range(self.cells):
            self.touching[START][token[cell]].bits[board >> 6] |= bit
            near = self.neighbors[cell]
            while near:
                self.touching[token[cell]][token[take_bit(&near)]].bits[board >> 6] |= bit

    cdef void walk(self, uint32_t at, int last, uint32_t used, const Boards* alive) noexcept nogil:
        """Visits trie node `at`, whose prefix ends on token `last` on the boards that are alive."""
        cdef TrieNode node = (<const TrieNode*>&self.trie[at, 0])[0]
        cdef uint64_t* holding = &self.holding[at, 0]
        cdef uint32_t letters = node.letters & self.letters, tokens
        cdef uint64_t any_alive
        cdef Boards onward
        cdef int letter, token, i
        self.steps += 1
        if word_length(node):
            for i in range(SPAN):
                holding[i] |= alive.bits[i]
        while letters and self.steps <= MAX_STEPS:
            letter = take_bit(&letters)
            tokens = self.tokens[letter] & ~used
            while tokens:
                token = take_bit(&tokens)
                any_alive = 0
                for i in range(SPAN):
                    onward.bits[i] = alive.bits[i] & self.touching[last][token].bits[i]
                    any_alive |= onward.bits[i]
                if any_alive:
                    self.walk(child_index(node, 1U << letter), token, used | 1U << token, &onward)

    cdef void add_points(self, int64_t* scores) noexcept nogil:
        """Also clears `holding` for the next block."""
        cdef const TrieNode* trie = <const TrieNode*>&self.trie[0, 0]
        cdef Py_ssize_t at
        cdef int64_t points
        cdef uint64_t boards
        cdef int i
        for at in range(self.trie.shape[0]):
            points = self.points[word_length(trie[at])]
            for i in range(SPAN if word_length(trie[at]) else 0):
                boards, self.holding[at, i] = self.holding[at, i], 0
                while boards:
                    scores[64 * i + lowest_bit_of_64(boards)] += points
                    boards &= boards - 1
