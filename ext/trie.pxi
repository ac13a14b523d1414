# The word trie: a flat array of nodes, root first, each node's children side by side.

cdef enum:
    LETTERS = 26
    ALL_LETTERS = (1 << LETTERS) - 1
    MAX_LENGTH = 63  # what fits above the letter bits of a node

ctypedef struct TrieNode:
    uint32_t label  # a bit for each child's letter; above them, the length of its word
    uint32_t first_child


cdef inline uint32_t child_letters(TrieNode node) noexcept nogil:
    return node.label & ALL_LETTERS


cdef inline uint32_t word_length(TrieNode node) noexcept nogil:
    """Counts qu as two letters, and is 0 where no word ends."""
    return node.label >> LETTERS


cdef inline uint32_t child_index(TrieNode node, uint32_t letter_bit) noexcept nogil:
    return node.first_child + count_bits(node.label & (letter_bit - 1))


cdef inline uint32_t follow_letter(const TrieNode* trie, uint32_t at, int letter) noexcept nogil:
    """The child for a letter, or 0. No node has a child for a "letter" from 26 to 31."""
    return child_index(trie[at], 1U << letter) if child_letters(trie[at]) >> letter & 1 else 0


def find_word(const uint32_t[:, ::1] trie, bytes tiles):
    """The node of a word of the tiles a to z, or 0 if the trie lacks it."""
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
    cdef Py_ssize_t node, child
    for node in reversed(range(trie.shape[0])):
        below[node] = trie[node, 0] & ALL_LETTERS
        for child in range(trie[node, 1], trie[node, 1] + count_bits(below[node])):
            below[node] |= below[child]
    return np.asarray(below)


@cython.final
cdef class TrieBuilder:
    """Builds the trie of sorted lines. Each holds a distinct word of the tiles a to z, up to
    its first space or its newline."""

    cdef const uint8_t[::1] text
    cdef const int64_t[::1] starts
    cdef uint32_t[:, ::1] nodes
    cdef uint32_t[::1] line_starts
    cdef uint32_t used

    def __init__(self, const uint8_t[::1] text):
        self.text = text
        ends = np.flatnonzero(np.asarray(text) == ord("\n"))
        self.starts = np.concatenate([[0], ends + 1])
        self.line_starts = np.zeros(len(text) + 1, np.uint32)
        self.nodes = np.empty((len(text) + 1, 2), np.uint32)

    def build(self):
        """Returns the nodes, and for each node where the line of its word starts."""
        self.used = 1
        with nogil:
            self.fill(0, 0, self.starts.shape[0] - 1, 0, 0)
        return np.asarray(self.nodes[:self.used]), np.asarray(self.line_starts[:self.used])

    cdef inline int tile(self, Py_ssize_t word, int depth) noexcept nogil:
        return self.text[self.starts[word] + depth] - ord("a")

    cdef void fill(
        self, uint32_t node, Py_ssize_t first, Py_ssize_t end, int depth, int length
    ) noexcept nogil:
        """Fills `node` from the words first to end, which share `depth` tiles."""
        cdef uint32_t label = 0, child = self.used
        cdef Py_ssize_t word
        cdef int letter
        if first < end and self.tile(first, depth) < 0:
            label = <uint32_t>length << LETTERS
            self.line_starts[node] = self.starts[first]
            first += 1
        for word in range(first, end):
            label |= 1 << self.tile(word, depth)
        self.nodes[node, 0] = label
        self.nodes[node, 1] = child
        self.used += count_bits(label & ALL_LETTERS)
        while first < end:
            letter = self.tile(first, depth)
            word = first
            while word < end and self.tile(word, depth) == letter:
                word += 1
            self.fill(child, first, word, depth + 1, length + 1 + (letter == ord("q") - ord("a")))
            child += 1
            first = word
