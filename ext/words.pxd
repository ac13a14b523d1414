# The word trie: a flat array of nodes, root first, each node's children side by side.

from libc.stdint cimport uint32_t

from .simd cimport count_bits


cdef enum:
    LENGTH_BITS = 6

ctypedef struct TrieNode:
    uint32_t letters  # a bit for each child's letter
    uint32_t link  # the index of its first child, and below that the length of its word


cdef inline uint32_t word_length(TrieNode node) noexcept nogil:
    """Counts qu as two letters, and is 0 where no word ends."""
    return node.link & ((1 << LENGTH_BITS) - 1)


cdef inline uint32_t first_child(TrieNode node) noexcept nogil:
    return node.link >> LENGTH_BITS


cdef inline uint32_t child_index(TrieNode node, uint32_t letter_bit) noexcept nogil:
    return first_child(node) + count_bits(node.letters & (letter_bit - 1))


cdef inline uint32_t follow_letter(const TrieNode* trie, uint32_t at, int letter) noexcept nogil:
    """The child for a letter, or 0. No node has a child for the "letters" 30 and 31."""
    return child_index(trie[at], 1U << letter) if trie[at].letters >> letter & 1 else 0
