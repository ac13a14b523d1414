"""Builds the word trie, and looks words up in it. A letter is written as the byte "a" plus it."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from .limits cimport MAX_TRIE_NODES
from .simd cimport count_bits
from .words cimport LENGTH_BITS, TrieNode, first_child, follow_letter, word_length

import numpy as np


def find_word(const uint32_t[:, ::1] trie, bytes tiles):
    """The node of a word, or 0 if the trie lacks it."""
    cdef const TrieNode* nodes = <const TrieNode*>&trie[0, 0]
    cdef uint32_t at = 0
    cdef uint8_t tile
    for tile in tiles:
        at = follow_letter(nodes, at, tile - ord("a"))
        if not at:
            break
    return at if word_length(nodes[at]) else 0


def letters_below(const uint32_t[:, ::1] trie):
    """For each node, the letters of all edges below it."""
    cdef uint32_t[::1] below = np.empty(trie.shape[0], np.uint32)
    cdef const TrieNode* nodes = <const TrieNode*>&trie[0, 0]
    cdef Py_ssize_t node, child
    for node in reversed(range(trie.shape[0])):
        below[node] = nodes[node].letters
        for child in range(count_bits(nodes[node].letters)):
            below[node] |= below[first_child(nodes[node]) + child]
    return np.asarray(below)


@cython.final
cdef class TrieBuilder:
    """Builds the trie of sorted lines. Each holds a distinct word, up to its first space."""

    cdef const uint8_t[::1] text
    cdef const int64_t[::1] starts  # of each line, and the end of the last
    cdef int double_letter  # the one that counts as two, Qu; or -1
    cdef uint32_t[:, ::1] nodes
    cdef uint32_t[::1] line_starts
    cdef uint32_t used

    def __init__(self, const uint8_t[::1] text, int double_letter):
        self.text = text
        self.double_letter = double_letter
        ends = np.flatnonzero(np.asarray(text) == ord("\n"))
        self.starts = np.concatenate([[0], ends + 1])
        self.line_starts = np.zeros(len(text) + 1, np.uint32)
        self.nodes = np.empty((len(text) + 1, 2), np.uint32)

    def build(self):
        """Returns the nodes, and for each node where the line of its word starts; or None
        if there are too many."""
        self.used = 1
        with nogil:
            self.fill(0, 0, self.starts.shape[0] - 1, 0, 0)
        if self.used >= MAX_TRIE_NODES:
            return None
        return np.asarray(self.nodes[:self.used]), np.asarray(self.line_starts[:self.used])

    cdef inline int tile(self, Py_ssize_t word, int depth) noexcept nogil:
        return self.text[self.starts[word] + depth] - ord("a")

    cdef void fill(
        self, uint32_t node, Py_ssize_t first, Py_ssize_t end, int depth, int length
    ) noexcept nogil:
        """Fills `node` from the words first to end, which share `depth` tiles."""
        cdef uint32_t letters = 0, ending = 0, child = self.used
        cdef Py_ssize_t word
        cdef int letter
        if first < end and self.tile(first, depth) < 0:
            ending = length
            self.line_starts[node] = self.starts[first]
            first += 1
        for word in range(first, end):
            letters |= 1 << self.tile(word, depth)
        self.nodes[node, 0] = letters
        self.nodes[node, 1] = child << LENGTH_BITS | ending
        self.used += count_bits(letters)
        while first < end:
            letter = self.tile(first, depth)
            word = first
            while word < end and self.tile(word, depth) == letter:
                word += 1
            self.fill(child, first, word, depth + 1, length + 1 + (letter == self.double_letter))
            child += 1
            first = word
