from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t

cimport cython

from .limits cimport MAX_CELLS, MAX_LEVELS, MAX_PIVOTS


cdef enum:
    # Later positions of a word stay out of its key, which can only raise a bound.
    MAX_POSITION = 16
    ABSENT = 128  # in a layout, for a cell that the path does not visit
    MAX_ANCHORS = 8
    START = MAX_CELLS  # the cell, touching all others, on which the empty path ends

    # A pattern is named by the place of its record, plus a bit for each pivot that it visits.
    PIVOT_BITS = (1 << MAX_PIVOTS) - 1
    UNKNOWN = 0
    NO_PATTERN = 1 << MAX_PIVOTS
    EMPTY_PATTERN = 2 << MAX_PIVOTS

ctypedef struct Path:
    uint8_t layout[MAX_LEVELS]  # for each level, the position that visits its cell, or ABSENT
    uint32_t side  # 0, 1 or 2 as the path leans away from the view, neither way, or towards it
    # A byte for each position on a free cell: the anchors that could take that cell's place,
    # being unvisited, touching the cells before and after it, and leaning further.
    uint64_t movable[2]

ctypedef struct PathEnd:
    # What it takes to extend a path. Kept apart, since laying words never reads it.
    uint32_t visited
    int16_t lean  # twice the sum over its cells, and 1 more the way that the first one leans
    uint8_t cell  # the last
    uint8_t unvisited_anchors

ctypedef struct Pattern:
    # Its paths are side by side. Those from `laid_end` on weigh nothing, and serve as prefixes.
    uint32_t first
    uint32_t laid_end
    uint32_t end
    uint32_t followers[1]  # really one for each kind: the pattern that goes on with it


@cython.final
cdef class PathIndex:
    cdef uint32_t neighbors[MAX_CELLS + 1]
    cdef int level[MAX_CELLS]  # of each cell, or -1
    cdef int lean[MAX_CELLS]
    cdef uint32_t fixed  # the cells with one letter
    cdef uint32_t least_side  # paths that lean further away weigh nothing

    cdef int kind[MAX_CELLS]
    cdef uint32_t kind_cells[MAX_CELLS]
    cdef uint32_t kind_pivot[MAX_CELLS]  # the kind's bit in a pattern's name, or 0

    # The anchors are the first few fixed cells. Sets of them are bytes.
    cdef uint8_t anchor[MAX_CELLS]  # the cell's own bit, or 0
    cdef uint8_t near_anchors[MAX_CELLS + 1]  # those that touch the cell
    cdef uint8_t heavier_anchors[MAX_CELLS]  # those that its letter may move to

    cdef uint8_t[::1] memory  # holds the next three
    cdef Path* paths
    cdef PathEnd* ends
    cdef uint32_t* records  # Patterns, of `record_size` words each
    cdef uint32_t capacity, path_count, record_size, record_words
    cdef readonly bint full  # some paths are missing, so what was written from it is void

    cdef inline Pattern* pattern(self, uint32_t name) noexcept nogil:
        return <Pattern*>(self.records + (name & ~PIVOT_BITS))

    cdef uint32_t extend(self, uint32_t name, int kind, int position) noexcept nogil
    cdef void add_path(self, uint32_t before, int cell, int position) noexcept nogil
    cdef uint32_t add_pattern(self, uint32_t first) noexcept nogil
