"""The paths of a board, grouped so that a word meets only those that can hold it.

Cells with the same letters are of one kind, and each pivot is a kind of its own. A path's pattern
is the kinds of its cells in order, so a word fits all of a pattern's paths or none. Patterns form
a trie, which grows as words ask for it.
"""

cimport cython
from libc.string cimport memset

from .cells cimport fill_neighbors
from .simd cimport count_bits, take_bit


cdef enum:
    RECORD_WORDS_PER_PATH = 2  # how the memory is divided


@cython.final
cdef class PathIndex:
    def __init__(self, neighbors, letters, pivots, levels, leans, moves, least_side, memory):
        """`letters` are bit sets by cell; `levels` are free cells, the last to be decided first.

        `moves[a][b]` says whether a term may give way to one that has cell b in place of a.
        """
        groups = [-1 - cell if cell in pivots else group for cell, group in enumerate(letters)]
        kinds = sorted(set(groups))
        self.record_size = (sizeof(Pattern) // 4 - 1 + len(kinds) + PIVOT_BITS) & ~PIVOT_BITS
        self.least_side = least_side
        fill_neighbors(self.neighbors, neighbors)
        for cell, group in enumerate(groups):
            self.neighbors[START] |= 1 << cell
            self.level[cell] = levels.index(cell) if cell in levels else -1
            self.lean[cell] = leans[cell]
            self.fixed |= (count_bits(letters[cell]) == 1) << cell
            self.kind[cell] = kinds.index(group)
            self.kind_cells[self.kind[cell]] |= 1 << cell
        for bit, cell in enumerate(pivots):
            self.kind_pivot[self.kind[cell]] = 1 << bit

        anchors = [cell for cell in range(len(letters)) if self.fixed >> cell & 1][:MAX_ANCHORS]
        for bit, cell in enumerate(anchors):
            self.anchor[cell] = 1 << bit
            self.near_anchors[START] |= 1 << bit
            for other, near in enumerate(neighbors):
                self.near_anchors[other] |= (cell in near) << bit
                self.heavier_anchors[other] |= moves[other][cell] << bit

        self.memory = memory
        self.capacity = len(memory) // (sizeof(Path) + sizeof(PathEnd) + 4 * RECORD_WORDS_PER_PATH)
        self.paths = <Path*>&self.memory[0]
        self.ends = <PathEnd*>(self.paths + self.capacity)
        self.records = <uint32_t*>(self.ends + self.capacity)
        self.clear()

    def clear(self):
        """Forgets all paths but the empty one."""
        memset(self.paths, 0, sizeof(Path))
        memset(self.paths[0].layout, ABSENT, MAX_LEVELS)
        self.ends[0] = PathEnd(0, 0, START, 255)
        self.path_count = 1
        self.record_words = EMPTY_PATTERN
        self.full = False
        self.add_pattern(0)

    cdef uint32_t extend(self, uint32_t name, int kind, int position) noexcept nogil:
        """Makes the pattern that goes on with a cell of `kind` at `position`, or NO_PATTERN."""
        cdef uint32_t first = self.path_count, path, onward
        for path in range(self.pattern(name).first, self.pattern(name).end):
            if self.path_count + MAX_CELLS > self.capacity:
                self.full = True
                return NO_PATTERN
            onward = self.neighbors[self.ends[path].cell] & ~self.ends[path].visited
            onward &= self.kind_cells[kind]
            while onward:
                self.add_path(path, take_bit(&onward), position)
        if first == self.path_count:
            return NO_PATTERN
        if self.record_words + self.record_size > RECORD_WORDS_PER_PATH * self.capacity:
            self.full = True
            return NO_PATTERN
        return self.add_pattern(first) | name & PIVOT_BITS | self.kind_pivot[kind]

    cdef void add_path(self, uint32_t before, int cell, int position) noexcept nogil:
        cdef Path* path = self.paths + self.path_count
        cdef PathEnd end = self.ends[before]
        cdef int lean = end.lean + 2 * self.lean[cell]
        cdef uint64_t others = ~(self.anchor[cell] * 0x0101010101010101ULL)
        cdef uint8_t* movable = <uint8_t*>path.movable
        if end.lean == 0:
            lean += (lean > 0) - (lean < 0)
        self.ends[self.path_count] = PathEnd(
            end.visited | 1U << cell, lean, cell, end.unvisited_anchors & ~self.anchor[cell]
        )
        self.path_count += 1
        path[0] = self.paths[before]
        path.side = (lean >= 0) + (lean > 0)

        # No letter can move onto this cell now, and the last one only to where it still touches.
        path.movable[0] &= others
        path.movable[1] &= others
        if 0 < position <= MAX_POSITION:
            movable[position - 1] &= self.near_anchors[cell]
        if position < MAX_POSITION and not self.fixed >> cell & 1:
            movable[position] = (
                self.near_anchors[end.cell] & end.unvisited_anchors & self.heavier_anchors[cell]
            )
            if self.level[cell] >= 0:
                path.layout[self.level[cell]] = position

    cdef uint32_t add_pattern(self, uint32_t first) noexcept nogil:
        """Makes a pattern of the paths from `first` on."""
        cdef uint32_t name = self.record_words, laid_end = first, i
        cdef Pattern* pattern = self.pattern(name)
        for i in range(first, self.path_count):
            if self.paths[i].side >= self.least_side:
                self.paths[i], self.paths[laid_end] = self.paths[laid_end], self.paths[i]
                self.ends[i], self.ends[laid_end] = self.ends[laid_end], self.ends[i]
                laid_end += 1
        memset(pattern, 0, self.record_size * sizeof(uint32_t))
        pattern.first, pattern.laid_end, pattern.end = first, laid_end, self.path_count
        self.record_words += self.record_size
        return name
