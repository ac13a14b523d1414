# The paths of a family of classes, grouped so that a word meets only those that can hold it.
#
# Cells with the same letters are of one kind, and the family's pivot is a kind of its own.
# A path's pattern is the kinds of its cells in order, so a word fits all of a pattern's
# paths or none. Patterns form a trie, which grows as words ask for it.

cdef enum:
    MAX_LEVELS = 12  # the digits of a key
    # Later positions of a word stay out of its key, which can only raise a bound.
    MAX_POSITION = 16
    ABSENT = 128
    ANCHORS = 8  # so many fixed cells take part in the test for movable letters
    START = MAX_CELLS  # the cell, touching all others, on which the empty path ends

# A pattern is named by the place of its record, which is even, plus HAS_PIVOT.
cdef enum:
    UNKNOWN = 0
    HAS_PIVOT = 1
    NO_PATTERN = 2
    EMPTY_PATTERN = 4

# A record is its first path, the end of its paths, and the pattern that follows for each kind.
cdef enum:
    FIRST_PATH = 0
    END_PATH = 1
    FOLLOWERS = 2
    RECORD_WORDS_PER_PATH = 2  # how the memory is divided

ctypedef struct Path:
    uint8_t layout[MAX_LEVELS]  # for each level, the position that visits its cell, or ABSENT
    uint32_t visited
    # A byte for each position off the fixed cells: the unvisited anchors that touch both the
    # cell before it and the cell after it, and so could take its place.
    uint64_t movable[2]

ctypedef struct PathEnd:
    uint8_t cell
    uint8_t unvisited_anchors


@cython.final
cdef class PathIndex:
    cdef int record_size, pivot_kind
    cdef uint32_t neighbors[MAX_CELLS + 1]
    cdef uint32_t kind_cells[MAX_CELLS + 1]
    cdef uint32_t letter_kinds[LETTERS]  # without the pivot
    cdef uint32_t fixed
    cdef int level[MAX_CELLS]  # or -1
    cdef uint8_t anchor[MAX_CELLS]  # the cell's bit among the anchors, or 0
    cdef uint8_t near_anchors[MAX_CELLS + 1]
    cdef uint8_t letter_anchors[LETTERS]

    cdef uint8_t[::1] memory
    cdef Path* paths
    cdef PathEnd* ends
    cdef uint32_t* records
    cdef uint32_t capacity, path_count, record_words
    cdef bint full

    def __init__(self, neighbors, letters, levels, uint8_t[::1] memory):
        """`letters` are bit sets by cell, the pivot's empty; `levels` are cells, last one first."""
        groups = sorted(set(letters))
        self.record_size = (FOLLOWERS + len(groups) + 1) & ~1
        self.pivot_kind = groups.index(0)
        for kind, group in enumerate(groups):
            for letter in range(LETTERS):
                self.letter_kinds[letter] |= (group >> letter & 1) << kind
        self.neighbors = [*neighbor_masks(neighbors), 0]
        for cell, group in enumerate(letters):
            self.neighbors[START] |= 1 << cell
            self.kind_cells[groups.index(group)] |= 1 << cell
            self.level[cell] = levels.index(cell) if cell in levels else -1
            self.fixed |= (count_bits(group) == 1) << cell
        anchors = [cell for cell in range(len(letters)) if self.fixed >> cell & 1][:ANCHORS]
        for bit, cell in enumerate(anchors):
            self.anchor[cell] = 1 << bit
            self.letter_anchors[lowest_bit(letters[cell])] |= 1 << bit
            for other in range(MAX_CELLS + 1):
                self.near_anchors[other] |= (self.neighbors[other] >> cell & 1) << bit
        self.start_in(memory)

    cdef start_in(self, uint8_t[::1] memory):
        self.memory = memory
        self.capacity = len(memory) // (sizeof(Path) + sizeof(PathEnd) + 4 * RECORD_WORDS_PER_PATH)
        self.paths = <Path*>&memory[0]
        self.records = <uint32_t*>(self.paths + self.capacity)
        self.ends = <PathEnd*>(self.records + RECORD_WORDS_PER_PATH * self.capacity)
        memset(self.paths, 0, sizeof(Path))
        memset(self.paths[0].layout, ABSENT, MAX_LEVELS)
        self.ends[0] = PathEnd(START, 255)
        self.path_count = 1
        self.record_words = EMPTY_PATTERN
        self.add_pattern(0)

    cdef inline uint32_t* record(self, uint32_t pattern) noexcept nogil:
        return self.records + (pattern & ~HAS_PIVOT)

    cdef inline uint32_t follow(self, uint32_t pattern, int kind, int position) noexcept nogil:
        """The pattern that goes on with a cell of `kind` at `position`, or NO_PATTERN."""
        cdef uint32_t* follower = self.record(pattern) + FOLLOWERS + kind
        if follower[0] == UNKNOWN:
            follower[0] = self.extend_paths(pattern, kind, position)
        return follower[0]

    cdef uint32_t extend_paths(self, uint32_t pattern, int kind, int position) noexcept nogil:
        cdef uint32_t first = self.path_count, path, onward
        for path in range(self.record(pattern)[FIRST_PATH], self.record(pattern)[END_PATH]):
            if self.path_count + MAX_CELLS > self.capacity:
                self.full = True
                return NO_PATTERN
            onward = self.neighbors[self.ends[path].cell] & ~self.paths[path].visited
            onward &= self.kind_cells[kind]
            while onward:
                self.add_path(path, take_bit(&onward), position)
        if first == self.path_count:
            return NO_PATTERN
        if self.record_words + self.record_size > RECORD_WORDS_PER_PATH * self.capacity:
            self.full = True
            return NO_PATTERN
        return self.add_pattern(first) | pattern & HAS_PIVOT | (kind == self.pivot_kind)

    cdef inline void add_path(self, uint32_t before, int cell, int position) noexcept nogil:
        cdef Path* path = self.paths + self.path_count
        cdef PathEnd end = self.ends[before]
        cdef uint64_t kept = ~(self.anchor[cell] * 0x0101010101010101ULL)
        cdef uint8_t* movable = <uint8_t*>path.movable
        self.ends[self.path_count] = PathEnd(cell, end.unvisited_anchors & ~self.anchor[cell])
        self.path_count += 1
        path[0] = self.paths[before]
        path.visited |= 1U << cell
        path.movable[0] &= kept
        path.movable[1] &= kept
        if 0 < position <= MAX_POSITION:
            movable[position - 1] &= self.near_anchors[cell]
        if position < MAX_POSITION and not self.fixed >> cell & 1:
            movable[position] = self.near_anchors[end.cell] & end.unvisited_anchors
            if self.level[cell] >= 0:
                path.layout[self.level[cell]] = position

    cdef uint32_t add_pattern(self, uint32_t first_path) noexcept nogil:
        cdef uint32_t* record = self.records + self.record_words
        memset(record, 0, self.record_size * sizeof(uint32_t))
        record[FIRST_PATH] = first_path
        record[END_PATH] = self.path_count
        self.record_words += self.record_size
        return record - self.records
