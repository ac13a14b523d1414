"""The words of one board and a path for each: any size, with longer tiles and blanks."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from .limits cimport MAX_BOARD_CELLS, MAX_LENGTH, MAX_STEPS, MAX_TILE_LETTERS, TOO_MANY_PATHS
from .walker cimport Walker
from .words cimport TrieNode, follow_letter, word_length

from operator import itemgetter

import numpy as np


cdef enum:
    NO_LETTER = 31
    ANY_CELL = -1

ctypedef struct Cell:
    uint8_t letters[MAX_TILE_LETTERS + 1]  # ended by NO_LETTER; a blank has none
    uint8_t visited
    uint8_t neighbor_count
    uint16_t neighbors[8]


@cython.final
cdef class Finder(Walker):
    cdef Cell board[MAX_BOARD_CELLS]
    cdef uint16_t path[MAX_LENGTH + 1]
    cdef int through  # the cell that a word must use, or ANY_CELL
    cdef int64_t total, steps

    # While `find` runs: each word is a row of its length, its count of cells, and those cells.
    cdef uint16_t[:, ::1] words
    cdef Py_ssize_t word_count

    def __init__(self, trie, neighbors, points):
        super().__init__(trie, neighbors, points)
        self.words = np.empty((2048, MAX_LENGTH + 2), np.uint16)
        for cell, near in enumerate(neighbors):
            self.board[cell].neighbor_count = len(near)
            self.board[cell].neighbors = [*near] + [0] * (8 - len(near))

    def find(self, tiles, letters, places, int through, type word_type):
        """Lists the words that have a path through a cell, longest first and then by alphabet.

        `tiles` are spelt out: "qu", "an", or "" for a blank. `letters` are the same as the trie
        writes them. A word is the tuple (text, length, points, path), whose path is made of
        `places`. Returns None if there are too many paths.
        """
        cdef int cell, i
        cdef bytes tile
        for cell, tile in enumerate(letters):
            for i in range(MAX_TILE_LETTERS + 1):
                self.board[cell].letters[i] = tile[i] - ord("a") if i < len(tile) else NO_LETTER
        while True:
            with nogil:
                self.walk_board(through)
            if self.steps > MAX_STEPS:
                return None
            if self.word_count <= self.words.shape[0]:
                return self.word_tuples(tuple(tiles), tuple(places), word_type)
            self.words = np.empty((self.word_count, MAX_LENGTH + 2), np.uint16)

    cdef list word_tuples(self, tuple tiles, tuple places, type word_type):
        cdef list by_length = [[] for _ in range(MAX_LENGTH + 1)], words = []
        cdef const uint16_t* row
        cdef Py_ssize_t word, step
        for word in range(self.word_count):
            row = &self.words[word, 0]
            text = "".join([tiles[row[2 + step]] for step in range(row[1])])
            path = tuple([places[row[2 + step]] for step in range(row[1])])
            fields = (text, row[0], self.points[row[0]], path)
            (<list>by_length[row[0]]).append(tuple.__new__(word_type, fields))
        for group in reversed(by_length):
            words += sorted(group, key=itemgetter(0))
        return words

    cdef int64_t score(self, const uint8_t* letters) noexcept nogil:
        cdef int cell
        for cell in range(self.cells):
            self.board[cell].letters[0] = letters[cell]
            self.board[cell].letters[1] = NO_LETTER
        self.walk_board(ANY_CELL)
        return self.total if self.steps <= MAX_STEPS else TOO_MANY_PATHS

    cdef void walk_board(self, int through) noexcept nogil:
        cdef int cell
        self.next_stamp()
        self.through = through
        self.total = self.steps = self.word_count = 0
        for cell in range(self.cells):
            self.step(cell, 0, 0)

    cdef void step(self, int number, uint32_t at, int depth) noexcept nogil:
        """Goes on to a cell from trie node `at`, with `depth` cells behind."""
        cdef const TrieNode* trie = <const TrieNode*>&self.trie[0, 0]
        cdef Cell* cell = &self.board[number]
        cdef Cell* near
        cdef uint32_t letters
        cdef int i
        self.steps += 1
        at = follow_letter(trie, at, cell.letters[0])
        i = 1
        while at and cell.letters[i] != NO_LETTER:
            at = follow_letter(trie, at, cell.letters[i])
            i += 1
        if not at or self.steps > MAX_STEPS:
            return
        self.path[depth] = number
        cell.visited = True
        if self.points[word_length(trie[at])] and self.stamps[at] != self.stamp:
            if self.through == ANY_CELL or self.board[self.through].visited:
                self.stamps[at] = self.stamp
                self.keep_word(word_length(trie[at]), depth + 1)
        letters = trie[at].letters
        for i in range(cell.neighbor_count if letters else 0):
            near = &self.board[cell.neighbors[i]]
            if letters >> near.letters[0] & ~near.visited & 1:
                self.step(cell.neighbors[i], at, depth + 1)
        cell.visited = False

    cdef inline void keep_word(self, int length, int cells) noexcept nogil:
        self.total += self.points[length]
        if self.word_count < self.words.shape[0]:
            self.words[self.word_count, 0] = length
            self.words[self.word_count, 1] = cells
            memcpy(&self.words[self.word_count, 2], self.path, cells * sizeof(uint16_t))
        self.word_count += 1
