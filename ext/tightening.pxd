# Lowers the bound of a merged node.
#
# A merged lane adds its summands' bounds, though each may count on other letters further down.
# The merged child of that lane knows better.

from libc.stdint cimport uint32_t

from .merging cimport children
from .nodes cimport TABLE_SIZE, Node, Row, Tree, empty_rows, is_node, rows
from .simd cimport invariant, lanes_add, lanes_load, lanes_max, letters_above, lowest_bit


cdef inline int tighten(Tree* tree, uint32_t index, int levels, int least_stake) noexcept nogil:
    """Lowers the rows of a node's first `levels` levels, and returns their bound.

    Only a row's top lane matters to the bound, so it works on whichever is on top, until that one
    has been tightened already or has less than `least_stake` points at stake.
    """
    cdef Node* node = tree.lines + index
    cdef Row* row = rows(node)
    cdef int level, letter, top, total = 0
    cdef uint32_t tightened, best
    cdef uint32_t found[TABLE_SIZE]
    invariant(is_node(index) and levels <= node.levels and least_stake > 0)
    for level in range(levels):
        tightened = 0
        while True:
            # Adding an empty row clears the lanes that hold the link to the children.
            top = lanes_max(lanes_add(lanes_load(row.bounds), lanes_load(empty_rows(tree).bounds)))
            best = letters_above(row.bounds, top - 1)
            letter = lowest_bit(best)
            if not level or best & tightened or stake(tree, node, level, letter) < least_stake:
                break
            if not children(tree, index, node.levels, level, 1U << letter, found) or tree.pool.full:
                break
            tightened |= 1U << letter
            row.bounds[letter] = min(top, tighten(tree, found[letter], level, least_stake))
        total += top
        row += 1
    return total


cdef inline int stake(Tree* tree, Node* node, int level, int letter) noexcept nogil:
    """What a lane owes to all summands but its largest. Above 0, its child is a merged node."""
    cdef int bound, largest = 0, total = 0
    cdef uint32_t i
    for i in range(node.summand_count):
        if is_node(node.summands[i]):
            bound = rows(tree.lines + node.summands[i])[level].bounds[letter]
            largest = max(largest, bound)
            total += bound
    return total - largest
