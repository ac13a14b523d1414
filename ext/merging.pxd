# Sums of subtrees. A sum's rows are added at once, and its children only when they are asked for.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

from .limits cimport MAX_INDEX
from .nodes cimport (
    MAX_SUMMANDS, SIZE_SHIFT, TABLE_SIZE, UNOPENED, Node, Row, Tree, add_rows, empty_rows, is_node,
    new_node, rows, table_of,
)
from .opening cimport add_slice, cut_slice, open_node
from .simd cimport invariant, letters_above, prefetch, take_bit


cdef inline uint32_t merge(
    Tree* tree, const uint32_t* summands, int count, int levels, int arena
) noexcept nogil:
    """Makes a node that is their sum; 0 if out of room."""
    cdef uint32_t index = new_node(tree, levels, arena)
    cdef Node* node = tree.lines + index
    cdef Row* so_far = empty_rows(tree)
    cdef int i
    if not index:
        return 0
    node.summand_count = count
    memcpy(node.summands, summands, sizeof(node.summands))
    for i in range(count):
        if is_node(summands[i]):
            add_rows(rows(node), so_far, rows(tree.lines + summands[i]), levels)
            so_far = rows(node)
    if so_far != rows(node):
        memset(rows(node), 0, levels * sizeof(Row))
    add_slices(tree, node)
    return index


cdef inline void add_slices(Tree* tree, Node* node) noexcept nogil:
    """Adds those of a node's summands that are slices to its rows."""
    cdef uint32_t i
    for i in range(node.summand_count):
        if not is_node(node.summands[i]):
            add_slice(&tree.terms, rows(node), node.summands[i], node.levels)


cdef inline uint32_t children(
    Tree* tree, uint32_t subtree, int levels, int level, uint32_t letters, uint32_t* found
) noexcept nogil:
    """Sets found[letter] for those of `letters` that have a child on `level`, and returns them.

    Taking all letters at once lets their cache misses overlap.
    """
    if not is_node(subtree):
        return letters & cut_slice(&tree.terms, subtree, levels, level, found)
    cdef Node* node = tree.lines + subtree
    letters &= letters_above(rows(node)[level].bounds, 0)
    if not letters:
        return 0
    cdef uint32_t* table = table_of(tree, node, level)
    if not table:
        return 0
    cdef uint32_t rest = letters, missing = 0, child
    cdef int letter
    while rest:
        letter = take_bit(&rest)
        child = found[letter] = table[letter]
        missing |= <uint32_t>((child == 0) | (child >> SIZE_SHIFT == UNOPENED)) << letter
        prefetch_subtree(tree, child, level)
    if missing:
        make_children(tree, node, level, missing, table, found)
    return letters


cdef inline void make_children(
    Tree* tree, Node* node, int level, uint32_t letters, uint32_t* table, uint32_t* found
) noexcept nogil:
    """Opens them from keys, or merges them from the summands' children. 0 once out of room."""
    cdef uint32_t of_summand[MAX_SUMMANDS][TABLE_SIZE]
    cdef uint32_t having[MAX_SUMMANDS]
    cdef uint32_t summands[MAX_SUMMANDS]
    cdef uint32_t i, child
    cdef int count, letter
    prefetch_tables(tree, node, level)
    for i in range(node.summand_count):
        having[i] = children(tree, node.summands[i], node.levels, level, letters, of_summand[i])
    while letters and not tree.pool.full:
        letter = take_bit(&letters)
        if node.summand_count == 0:
            child = open_node(tree, table[letter] & MAX_INDEX, level, node.arena)
            if child and node.arena == level + 1:
                # It spells out the whole next state, so what it opens can go with that state.
                tree.lines[child].arena = level
        else:
            count = 0
            for i in range(node.summand_count):
                summands[count] = of_summand[i][letter]
                count += having[i] >> letter & 1
            invariant(count > 0)
            child = summands[0] if count == 1 else merge(tree, summands, count, level, node.arena)
        table[letter] = found[letter] = child
    while letters:
        found[take_bit(&letters)] = 0


cdef inline void prefetch_subtree(Tree* tree, uint32_t subtree, int levels) noexcept nogil:
    cdef uint32_t index = subtree & MAX_INDEX
    cdef int level
    if is_node(subtree):
        for level in range(levels):
            prefetch(rows(tree.lines + index) + level)
    else:
        prefetch(tree.terms.keys + index)
        prefetch(tree.terms.keys + index + 8)
        prefetch(tree.terms.keys + index + 16)
        prefetch(tree.terms.totals + index)
        prefetch(tree.terms.totals + index + 16)


cdef inline void prefetch_tables(Tree* tree, Node* node, int level) noexcept nogil:
    """Starts on what `children` will read of each summand, so that the misses overlap."""
    cdef uint32_t i, summand
    for i in range(node.summand_count):
        summand = node.summands[i]
        if is_node(summand):
            prefetch(tree.lines + summand)
            prefetch(tree.lines + rows(tree.lines + summand)[level].children)
            prefetch(tree.lines + rows(tree.lines + summand)[level].children + 1)
        else:
            prefetch_subtree(tree, summand, level)
