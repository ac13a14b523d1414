# Terms: every word laid along every path that can hold it, each as one 64-bit key.
#
# From the top, a key has a digit for each level (0 if the term leaves that cell alone, else
# its letter plus 1), and then a code for the word's points.

cdef enum:
    DIGIT_BITS = 5
    POINT_BITS = 4
    RECENT_BITS = 11
    MAX_LIVE = 1 << 20
    NO_PIVOT = -1


@cython.final
cdef class TermWriter:
    """Walks the word trie together with the patterns that each prefix fits."""

    cdef const uint32_t[:, ::1] trie
    cdef const uint32_t[::1] below
    cdef uint8_t point_codes[MAX_LENGTH + 1]  # by length; 0 for words that score nothing
    cdef uint64_t[::1] keys
    cdef uint32_t[::1] live  # a stack: the patterns of each prefix of the word in hand

    cdef PathIndex index
    cdef uint32_t pivot_letter  # as a bit, or 0
    cdef Py_ssize_t end
    cdef bint full

    cdef uint8_t digits[ABSENT + 1]  # the word in hand
    cdef uint64_t anchors[(MAX_LENGTH + 1) >> 3]  # a byte a position: the anchors with its letter
    cdef uint64_t recent[1 << RECENT_BITS]  # keys of the word in hand, by hash; 0 is no key

    def __init__(self, trie, point_codes, keys):
        self.trie = trie
        self.below = letters_below(trie)
        self.point_codes = point_codes
        self.keys = keys
        self.live = np.empty(MAX_LIVE, np.uint32)

    def write(self, PathIndex index, Py_ssize_t start, int pivot_letter=NO_PIVOT):
        """Writes the terms that have `pivot_letter` on the pivot, or else those that avoid it.

        Returns where their keys end, or None if they or their paths do not fit.
        """
        self.index = index
        self.pivot_letter = 0 if pivot_letter == NO_PIVOT else 1 << pivot_letter
        self.end = start
        self.full = False
        self.live[0] = EMPTY_PATTERN
        with nogil:
            self.walk(0, 0, 0, 1)
        return None if self.full or index.full else self.end

    cdef void walk(self, uint32_t at, int position, int first, int end) noexcept nogil:
        """Visits trie node `at`, whose prefix fits the patterns live[first:end]."""
        cdef TrieNode node = (<const TrieNode*>&self.trie[at, 0])[0]
        cdef uint32_t letters = child_letters(node), child = node.first_child
        cdef int letter, top
        if self.point_codes[word_length(node)]:
            self.lay_word(self.point_codes[word_length(node)], first, end)
        while letters and not (self.full or self.index.full):
            letter = take_bit(&letters)
            top = self.push_followers(child, letter, position, first, end)
            if top > end:
                self.digits[position] = letter + 1
                (<uint8_t*>self.anchors)[position] = self.index.letter_anchors[letter]
                self.walk(child, position + 1, end, top)
            child += 1

    cdef inline int push_followers(
        self, uint32_t child, int letter, int position, int first, int end
    ) noexcept nogil:
        cdef uint32_t* live = &self.live[0]
        cdef uint32_t kinds = self.index.letter_kinds[letter], pattern
        cdef int kind, i, top = end
        # Once no word below has the pivot's letter, patterns without the pivot lead nowhere.
        cdef uint32_t required = self.pivot_letter and not self.below[child] & self.pivot_letter
        kinds |= (self.pivot_letter >> letter & 1) << self.index.pivot_kind
        if end + (end - first) * count_bits(kinds) >= MAX_LIVE:
            self.full = True
            return end
        while kinds:
            kind = take_bit(&kinds)
            for i in range(first, end):
                pattern = self.index.follow(live[i], kind, position)
                live[top] = pattern
                top += (pattern != NO_PATTERN) & (pattern & HAS_PIVOT >= required)
        return top

    cdef void lay_word(self, int code, int first, int end) noexcept nogil:
        cdef uint64_t* start = &self.keys[0] + self.end
        cdef uint64_t* key = start
        cdef uint64_t low = self.anchors[0], high = self.anchors[1]
        cdef const Path* path
        cdef const Path* last
        cdef int i
        for i in range(first, end):
            if self.pivot_letter and not self.live[i] & HAS_PIVOT:
                continue
            path = self.index.paths + self.index.record(self.live[i])[FIRST_PATH]
            last = self.index.paths + self.index.record(self.live[i])[END_PATH]
            if (key - &self.keys[0]) + (last - path) >= self.keys.shape[0]:
                self.full = True
                return
            while path < last:
                key[0] = gather_digits(self.digits, path.layout) << POINT_BITS | code
                # If a letter can move onto a fixed cell, that term needs less and stands for both.
                key += (path.movable[0] & low | path.movable[1] & high) == 0
                path += 1
        self.end += self.drop_repeats(start, key - start)

    cdef inline Py_ssize_t drop_repeats(self, uint64_t* keys, Py_ssize_t count) noexcept nogil:
        """Drops most repeats among one word's keys; one that stays only loosens the bound."""
        cdef Py_ssize_t i, kept = 0
        cdef uint64_t key
        for i in range(count):
            key = keys[kept] = keys[i]
            kept += self.recent[recent_slot(key)] != key
            self.recent[recent_slot(key)] = key
        # Another word's equal key is an anagram, and counts.
        if kept > 1 << RECENT_BITS >> 3:
            memset(self.recent, 0, sizeof(self.recent))
        else:
            for i in range(kept):
                self.recent[recent_slot(keys[i])] = 0
        return kept


cdef inline uint64_t recent_slot(uint64_t key) noexcept nogil:
    return key * 0x9E3779B97F4A7C15ULL >> (64 - RECENT_BITS)
