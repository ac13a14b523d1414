# How the orderly tree lies in memory.
#
# A subtree holds the terms that agree above some level. It is named by 32 bits, a size and an
# index:
#
#     size 0                 a node, at that line of the pool
#     size 1 to MAX_SLICE    a slice: so many keys from that index on, read where they lie
#     size UNOPENED          more keys from that index on, which become a node when first needed

from libc.stdint cimport int16_t, int32_t, int64_t, uint16_t, uint32_t
from libc.string cimport memset

from .arenas cimport Pool, allocate
from .limits cimport INFINITE, MAX_INDEX, MAX_LAYERS, MAX_LETTERS, MAX_LEVELS
from .simd cimport Lanes, invariant, lanes_add, lanes_load, lanes_max, lanes_store
from .totals cimport Terms


cdef enum:
    SIZE_SHIFT = 27
    MAX_SLICE = 16
    UNOPENED = 31
    # The root has a summand for each layer, and each later state at most one more.
    MAX_SUMMANDS = MAX_LAYERS + MAX_LEVELS - 1
    TABLE_SIZE = 32  # of subtrees by letter; the last place is spare

ctypedef struct Node:
    # One line, followed by a Row for each level. The node's bound is the sum of their maxima.
    uint16_t arena  # where its children go
    uint16_t levels
    uint32_t summand_count  # 0 in a node opened from keys
    uint32_t summands[MAX_SUMMANDS]  # the subtrees of which a merged node is the sum

ctypedef struct Row:
    # For each letter, a bound on the terms whose first need is that letter on this level.
    # Terms that need nothing more are added to every lane of level 0, which has no children.
    int16_t bounds[MAX_LETTERS]
    uint32_t children  # the line of its table of subtrees, or 0

ctypedef struct Tree:
    Terms terms
    Pool pool
    Node* lines  # the pool's memory. Its first chunk stays zero, and serves as empty rows


cdef inline Row* rows(Node* node) noexcept nogil:
    return <Row*>node + 1


cdef inline Row* empty_rows(Tree* tree) noexcept nogil:
    return <Row*>tree.lines


cdef inline bint is_node(uint32_t subtree) noexcept nogil:
    return subtree <= MAX_INDEX


cdef inline uint32_t new_node(Tree* tree, int levels, int arena) noexcept nogil:
    """Leaves its rows unwritten. Returns 0 if the pool is full."""
    cdef uint32_t index = allocate(&tree.pool, arena, 1 + levels)
    invariant(0 < levels <= MAX_LEVELS and is_node(index))
    if index:
        tree.lines[index].arena = arena
        tree.lines[index].levels = levels
        tree.lines[index].summand_count = 0
    return index


cdef inline uint32_t* table_of(Tree* tree, Node* node, int level) noexcept nogil:
    """A row's children, or NULL if there is no room for them."""
    cdef Row* row = rows(node) + level
    invariant(0 < level < node.levels)
    if not row.children:
        row.children = allocate(&tree.pool, node.arena, 2)
        if not row.children:
            return NULL
        memset(tree.lines + row.children, 0, 2 * sizeof(Node))
    return <uint32_t*>(tree.lines + row.children)


cdef inline void add_points(int16_t* bound, int32_t points) noexcept nogil:
    invariant(points >= 0)
    bound[0] = min(bound[0] + <int64_t>points, INFINITE)


cdef inline int add_rows(Row* total, const Row* a, const Row* b, int levels) noexcept nogil:
    """Returns the bound of the total, whose rows are left without children."""
    cdef int level, bound = 0
    cdef Lanes lanes
    for level in range(levels):
        lanes = lanes_add(lanes_load(a[level].bounds), lanes_load(b[level].bounds))
        lanes_store(total[level].bounds, lanes)
        bound += lanes_max(lanes)
    return bound
