"""The words that a class can hold and the ways it can hold them, for the bounds that users ask
for by name. The proof uses none of this."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from .cells cimport fill_neighbors
from .limits cimport MAX_CELLS, MAX_LENGTH
from .simd cimport cells_holding, count_bits, take_bit
from .words cimport TrieNode, child_index, follow_letter, word_length


cdef enum:
    MAX_CLASS_STEPS = 2_000_000_000
    STEPS_BETWEEN_SIGNALS = 1 << 20


@cython.final
cdef class ClassWalker:
    cdef const uint32_t[:, ::1] trie
    cdef int64_t points[MAX_LENGTH + 1]  # by length
    cdef uint32_t neighbors[MAX_CELLS]
    cdef uint32_t letters[MAX_CELLS]  # of each cell of the class
    cdef uint32_t all_cells
    cdef int64_t steps
    cdef object interruption  # what a signal's handler raised

    cdef uint8_t word[MAX_LENGTH + 1]
    cdef uint32_t reached[MAX_LENGTH + 1]  # where each letter can stand, if cells may repeat
    cdef uint8_t term[MAX_CELLS]  # for each cell 0, or the letter on it plus 1
    cdef uint8_t[:, ::1] terms
    cdef Py_ssize_t term_count
    cdef Py_ssize_t enough  # the count at which to stop laying the word in hand

    def __init__(self, trie, neighbors, points, letters):
        self.trie = trie
        self.points = points
        fill_neighbors(self.neighbors, neighbors)
        self.letters = [*letters] + [0] * (MAX_CELLS - len(letters))
        self.all_cells = (1 << len(letters)) - 1

    def max_no_mark(self):
        """Takes the best letter at each step of each path. None if there are too many paths."""
        cdef int64_t bound
        self.steps = 0
        with nogil:
            bound = self.best_onward(0, self.all_cells, self.all_cells)
        return self.unless_stopped(bound)

    cdef int64_t best_onward(self, uint32_t at, uint32_t near, uint32_t unused) noexcept nogil:
        cdef const TrieNode* trie = <const TrieNode*>&self.trie[0, 0]
        cdef uint32_t cells = cells_holding(self.letters, trie[at].letters, near & unused)
        cdef uint32_t letters, child
        cdef int64_t total = self.points[word_length(trie[at])], best
        cdef int cell
        self.count_step()
        while cells and self.steps <= MAX_CLASS_STEPS:
            cell = take_bit(&cells)
            letters = self.letters[cell] & trie[at].letters
            best = 0
            while letters:
                child = child_index(trie[at], 1U << take_bit(&letters))
                best = max(best, self.best_onward(child, self.neighbors[cell], unused ^ 1U << cell))
            total += best
        return total

    def words(self, uint8_t[:, ::1] terms=None):
        """Lists (tiles, points, end) for each scoring word that fits some path.

        Given `terms`, writes a row there for each path of each word; the word's rows stop at
        its `end`. Returns None if they do not fit, or if there are too many paths.
        """
        self.terms = terms
        self.steps = self.term_count = 0
        words = []
        return self.unless_stopped(words if self.list_words(0, 0, self.all_cells, words) else None)

    cdef inline void count_step(self) noexcept nogil:
        """Heeds Ctrl-C, by using up all steps."""
        self.steps += 1
        if self.steps % STEPS_BETWEEN_SIGNALS == 0:
            with gil:
                try:
                    PyErr_CheckSignals()
                except BaseException as error:
                    self.interruption = error
                    self.steps = MAX_CLASS_STEPS + 1

    cdef unless_stopped(self, answer):
        if self.interruption is not None:
            raise self.interruption
        return answer if self.steps <= MAX_CLASS_STEPS else None

    cdef bint list_words(self, uint32_t at, int depth, uint32_t near, list words):
        cdef const TrieNode* trie = <const TrieNode*>&self.trie[0, 0]
        cdef uint32_t letters = trie[at].letters, cells, onward
        cdef Py_ssize_t before = self.term_count
        cdef int letter
        if self.points[word_length(trie[at])] and depth <= count_bits(self.all_cells):
            self.enough = before + 1 if self.terms is None else self.terms.shape[0]
            self.lay_backwards(depth - 1, self.all_cells, self.all_cells)
            if self.steps > MAX_CLASS_STEPS:
                return False
            if self.terms is not None and self.term_count == self.enough:
                return False
            if self.term_count > before:
                points = self.points[word_length(trie[at])]
                words.append((self.word[:depth], points, self.term_count))
        while letters:
            letter = take_bit(&letters)
            self.word[depth] = ord("a") + letter
            cells = self.reached[depth] = cells_holding(self.letters, 1U << letter, near)
            if not cells:
                continue
            onward = 0
            while cells:
                onward |= self.neighbors[take_bit(&cells)]
            if not self.list_words(follow_letter(trie, at, letter), depth + 1, onward, words):
                return False
        return True

    cdef void lay_backwards(self, int position, uint32_t near, uint32_t unused) noexcept nogil:
        """From the word's end, so that `reached` rules out most dead ends."""
        if position < 0:
            if self.terms is not None:
                memcpy(&self.terms[self.term_count, 0], self.term, self.terms.shape[1])
            self.term_count += 1
            return
        cdef uint32_t cells = self.reached[position] & near & unused
        cdef int cell
        self.count_step()
        while cells and self.term_count < self.enough and self.steps <= MAX_CLASS_STEPS:
            cell = take_bit(&cells)
            self.term[cell] = self.word[position] - ord("a") + 1
            self.lay_backwards(position - 1, self.neighbors[cell], unused ^ 1U << cell)
            self.term[cell] = 0
