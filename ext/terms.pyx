"""Writes the key of every word along every path that can hold it. keys.pxd describes a key."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from .keys cimport CODE_BITS, CODE_MASK
from .limits cimport MAX_LENGTH, MAX_LETTERS
from .paths cimport ABSENT, EMPTY_PATTERN, NO_PATTERN, UNKNOWN, Path, PathIndex, Pattern
from .simd cimport count_bits, gather_digits, invariant, prefetch, take_bit
from .words cimport TrieNode, first_child, word_length

import numpy as np


cdef enum:
    RECENT_BITS = 11
    MAX_LIVE = 1 << 20


@cython.final
cdef class TermWriter:
    """Walks the word trie together with the patterns that each prefix fits."""

    cdef const uint32_t[:, ::1] trie
    cdef const uint32_t[::1] below  # for each trie node, the letters of all edges below it
    cdef uint64_t[::1] keys
    cdef uint32_t[::1] live  # a stack: the patterns of each prefix of the word in hand

    # The layer in hand
    cdef PathIndex index
    cdef const uint8_t[:, ::1] codes  # by length and by a path's side; 0 if it scores nothing
    cdef uint32_t letter_kinds[MAX_LETTERS]  # the kinds of cell that hold each letter
    cdef uint8_t letter_anchors[MAX_LETTERS]  # and the anchors that do
    cdef uint32_t pivot_bit, pivot_letter  # of the pivot that each term must visit, or 0
    cdef Py_ssize_t end  # of the keys so far
    cdef bint full

    # The word in hand
    cdef uint8_t digits[ABSENT + 1]  # by position; the last stays 0
    cdef uint64_t anchors[(MAX_LENGTH + 1) >> 3]  # a byte a position: the anchors with its letter
    cdef uint64_t recent[1 << RECENT_BITS]  # its keys by hash; 0 is no key

    def __init__(self, trie, below, keys):
        self.trie = trie
        self.below = below
        self.keys = keys
        self.live = np.empty(MAX_LIVE, np.uint32)

    def write(self, PathIndex index, letters, codes, Py_ssize_t start, pivot):
        """Writes the terms that visit `pivot`, or all if that is None. They avoid any cell that
        has no `letters`. Returns where their keys end, or None if they or their paths do not fit.
        """
        cdef uint32_t group
        cdef int cell, letter
        memset(self.letter_kinds, 0, sizeof(self.letter_kinds))
        memset(self.letter_anchors, 0, sizeof(self.letter_anchors))
        for cell, group in enumerate(letters):
            while group:
                letter = take_bit(&group)
                self.letter_kinds[letter] |= 1U << index.kind[cell]
                self.letter_anchors[letter] |= index.anchor[cell]
        self.index = index
        self.codes = codes
        self.pivot_bit = 0 if pivot is None else index.kind_pivot[index.kind[pivot]]
        self.pivot_letter = 0 if pivot is None else letters[pivot]
        self.end = start
        self.full = False
        self.live[0] = EMPTY_PATTERN
        with nogil:
            self.walk(0, 0, 0, 1)
        return None if self.full or index.full else self.end

    cdef void walk(self, uint32_t at, int position, int first, int end) noexcept nogil:
        """Visits trie node `at`, whose prefix fits the patterns live[first:end]."""
        cdef TrieNode node = (<const TrieNode*>&self.trie[at, 0])[0]
        cdef uint32_t letters = node.letters, child = first_child(node)
        cdef int letter, top
        if self.codes[word_length(node), 1]:
            self.lay_word(&self.codes[word_length(node), 0], first, end)
        while letters and not (self.full or self.index.full):
            letter = take_bit(&letters)
            top = self.push_followers(child, letter, position, first, end)
            if top > end:
                self.digits[position] = letter + 1
                (<uint8_t*>self.anchors)[position] = self.letter_anchors[letter]
                self.walk(child, position + 1, end, top)
            child += 1

    cdef inline int push_followers(
        self, uint32_t child, int letter, int position, int first, int end
    ) noexcept nogil:
        """Pushes the patterns that go on from live[first:end] with a letter. Returns their end."""
        cdef uint32_t* live = &self.live[0]
        cdef uint32_t* follower
        cdef uint32_t kinds = self.letter_kinds[letter], name
        cdef int kind, i, top = end
        # Once no word below has the pivot's letter, patterns without the pivot lead nowhere.
        cdef uint32_t required = 0 if self.below[child] & self.pivot_letter else self.pivot_bit
        if end + (end - first) * count_bits(kinds) >= MAX_LIVE:
            self.full = True
            return end
        while kinds:
            kind = take_bit(&kinds)
            for i in range(first, end):
                follower = self.index.pattern(live[i]).followers + kind
                if follower[0] == UNKNOWN:
                    follower[0] = self.index.extend(live[i], kind, position)
                name = live[top] = follower[0]
                prefetch(self.index.pattern(name))
                top += (name != NO_PATTERN) & (name & required == required)
        return top

    cdef void lay_word(self, const uint8_t* codes, int first, int end) noexcept nogil:
        cdef uint64_t* start = &self.keys[0] + self.end
        cdef uint64_t* key = start
        cdef uint64_t low = self.anchors[0], high = self.anchors[1]
        cdef const Pattern* pattern
        cdef const Path* path
        cdef const Path* last
        cdef int i
        for i in range(first, end):
            prefetch(self.index.paths + self.index.pattern(self.live[i]).first)
        for i in range(first, end):
            if self.live[i] & self.pivot_bit != self.pivot_bit:
                continue
            pattern = self.index.pattern(self.live[i])
            path, last = self.index.paths + pattern.first, self.index.paths + pattern.laid_end
            if (key - &self.keys[0]) + (last - path) >= self.keys.shape[0]:
                self.full = True
                return
            while path < last:
                invariant(codes[path.side] > 0)
                key[0] = gather_digits(self.digits, path.layout) << CODE_BITS | codes[path.side]
                # If a letter can move onto an anchor, that term needs less and stands for both.
                key += (path.movable[0] & low | path.movable[1] & high) == 0
                path += 1
        self.end += self.drop_repeats(start, key - start)

    cdef inline Py_ssize_t drop_repeats(self, uint64_t* keys, Py_ssize_t count) noexcept nogil:
        """Drops most of a word's keys that have an earlier one's digits and no more points.
        One that stays only loosens the bound."""
        cdef Py_ssize_t i, kept = 0
        cdef uint64_t key, earlier
        # Repeats are only zeroed here: closing the gaps too would make each key wait for the last.
        for i in range(count):
            key = keys[i]
            earlier = self.recent[recent_slot(key)]
            self.recent[recent_slot(key)] = key
            keys[i] = key & -<uint64_t>((earlier < key) | (earlier > key | CODE_MASK))
        for i in range(count):
            key = keys[kept] = keys[i]
            kept += key != 0
            self.recent[recent_slot(key)] = 0  # another word's equal key is an anagram, and counts
        return kept


cdef inline uint64_t recent_slot(uint64_t key) noexcept nogil:
    return (key >> CODE_BITS) * 0x9E3779B97F4A7C15ULL >> (64 - RECENT_BITS)
