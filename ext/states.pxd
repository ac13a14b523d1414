# A state of the search is a merged node: the sum of all terms that the letters so far allow.

from libc.stdint cimport uint32_t

from .limits cimport INFINITE, MAX_LETTERS
from .merging cimport children, prefetch_tables
from .nodes cimport (
    MAX_SUMMANDS, TABLE_SIZE, Node, Row, Tree, add_rows, empty_rows, is_node, new_node, rows
)
from .simd cimport invariant, lanes_load, lanes_max, take_bit


cdef inline uint32_t follow_state(
    Tree* tree, uint32_t state, uint32_t letters, int target, uint32_t* following
) noexcept nogil:
    """Makes the state that follows each of `letters` on the top level, but for its slices.

    Returns the letters whose state can still reach `target`; the others are left unfinished.
    """
    cdef Node* node = tree.lines + state
    cdef int level = node.levels - 1, letter, bound
    cdef Row* so_far[MAX_LETTERS]
    cdef int to_come[MAX_LETTERS]  # a bound on the children not yet added
    cdef uint32_t found[TABLE_SIZE]
    cdef uint32_t rest = letters, i, summand
    cdef Node* after
    invariant(level > 0 and node.summand_count < MAX_SUMMANDS)
    prefetch_tables(tree, node, level)

    # Step 1. Terms that leave the top cell alone live on, so each new state starts as this one.
    while rest:
        letter = take_bit(&rest)
        following[letter] = new_node(tree, level, level + 1)
        if not following[letter]:
            return 0
        after = tree.lines + following[letter]
        after.arena = level
        after.summands[0] = state
        after.summand_count = 1
        so_far[letter] = rows(node)
        bound = rows(node)[level].bounds[letter]
        # A saturated lane is infinite, and must stay so whatever is taken from it.
        to_come[letter] = bound if bound < INFINITE else (MAX_SUMMANDS + 1) * INFINITE

    # Step 2. Add the terms that need the letter: the child of each summand. The first summand is
    # the largest and the best cached, and most letters fall short after it, before the other
    # children are ever made.
    for i in range(node.summand_count):
        summand = node.summands[i]
        rest = children(tree, summand, level + 1, level, letters, found)
        while rest:
            letter = take_bit(&rest)
            after = tree.lines + following[letter]
            after.summands[after.summand_count] = found[letter]
            after.summand_count += 1
            if is_node(found[letter]):
                to_come[letter] -= rows(tree.lines + summand)[level].bounds[letter]
                invariant(to_come[letter] >= 0)
                bound = add_rows(
                    rows(after), so_far[letter], rows(tree.lines + found[letter]), level
                )
                so_far[letter] = rows(after)
                # The main prune. It is written without a branch, which could not be predicted.
                letters &= ~(<uint32_t>(bound + to_come[letter] < target) << letter)
        if not letters:
            return 0

    # Step 3. A state that gained no node still needs rows of its own.
    rest = letters
    while rest:
        letter = take_bit(&rest)
        if so_far[letter] == rows(node):
            add_rows(rows(tree.lines + following[letter]), rows(node), empty_rows(tree), level)
    return letters


cdef inline int bound_below_top(Node* state) noexcept nogil:
    """For a state not yet branched on, whose rows therefore hold no link to children."""
    cdef int level, bound = 0
    for level in range(state.levels - 1):
        invariant(rows(state)[level].children == 0)
        bound += lanes_max(lanes_load(rows(state)[level].bounds))
    return bound
