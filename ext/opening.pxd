# From sorted keys to the rows of a node.

from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.string cimport memset

from .keys cimport CODE_BITS, DIGIT_BITS, digits_below, top_level
from .limits cimport MAX_INDEX, MAX_LETTERS
from .nodes cimport (
    MAX_SLICE, SIZE_SHIFT, TABLE_SIZE, UNOPENED, Row, Tree, add_points, new_node, rows, table_of
)
from .simd cimport invariant
from .totals cimport Terms, layer_end, points_of, scan_child, total_before


cdef inline uint64_t prefix_of(const Terms* terms, uint32_t term, int levels) noexcept nogil:
    return terms.keys[term] >> CODE_BITS ^ digits_below(terms.keys[term], levels)


cdef inline uint32_t add_finished(
    const Terms* terms, Row* target, uint32_t first, uint32_t end, uint64_t prefix
) noexcept nogil:
    """Adds the terms that need nothing beyond `prefix`, which sort first. Returns their end."""
    cdef int32_t points = 0
    cdef int letter
    while first < end and terms.keys[first] >> CODE_BITS == prefix:
        points += points_of(terms, first)
        first += 1
    if points:
        for letter in range(MAX_LETTERS):
            add_points(&target[0].bounds[letter], points)
    return first


cdef inline uint32_t open_node(Tree* tree, uint32_t first, int levels, int arena) noexcept nogil:
    """Makes a node of the keys that agree with keys[first] above `levels`; 0 if out of room."""
    cdef const Terms* terms = &tree.terms
    cdef uint32_t index = new_node(tree, levels, arena), end = layer_end(terms, first), after, size
    cdef Row* target = rows(tree.lines + index)
    cdef uint64_t prefix = prefix_of(terms, first, levels), digits
    cdef uint32_t* table
    cdef int32_t peak
    cdef int level, letter
    if not index:
        return 0
    memset(target, 0, levels * sizeof(Row))
    first = add_finished(terms, target, first, end, prefix)
    while first < end:
        digits = terms.keys[first] >> CODE_BITS ^ prefix
        level = top_level(digits)
        if level >= levels:
            break
        letter = (digits >> DIGIT_BITS * level) - 1
        invariant(0 <= letter < MAX_LETTERS)
        after = scan_child(terms, first, end, level, &peak)
        add_points(&target[level].bounds[letter], peak - total_before(terms, first))
        if level:
            table = table_of(tree, tree.lines + index, level)
            if not table:
                return 0
            size = after - first
            table[letter] = first | (size if size <= MAX_SLICE else UNOPENED) << SIZE_SHIFT
        first = after
    return index


cdef inline void add_slice(
    const Terms* terms, Row* target, uint32_t subtree, int levels
) noexcept nogil:
    """Adds a slice to some rows, just as if it had been opened."""
    cdef uint32_t first = subtree & MAX_INDEX, end = first + (subtree >> SIZE_SHIFT), term
    cdef int level, lane, previous = -1
    cdef int32_t before, top = 0
    cdef uint64_t digits
    invariant(0 < end - first <= MAX_SLICE)
    first = add_finished(terms, target, first, end, prefix_of(terms, first, levels))
    for term in range(first, end):
        digits = digits_below(terms.keys[term], levels)
        level = top_level(digits)
        lane = level * (sizeof(Row) // 2) + (digits >> DIGIT_BITS * level) - 1
        before = top if lane == previous else total_before(terms, term)
        top = max(before, terms.totals[term])
        add_points(<int16_t*>target + lane, top - before)
        previous = lane


cdef inline uint32_t cut_slice(
    const Terms* terms, uint32_t subtree, int levels, int level, uint32_t* found
) noexcept nogil:
    """Sets found[letter] to a slice's child for each letter that has one, and returns those."""
    cdef uint32_t first = subtree & MAX_INDEX, term, seen = 0
    cdef uint64_t letter
    for term in range(first, first + (subtree >> SIZE_SHIFT)):
        # Terms whose first need is on another level land in the table's spare place.
        letter = (digits_below(terms.keys[term], levels) >> DIGIT_BITS * level) - 1
        letter = min(letter, <uint64_t>TABLE_SIZE - 1)
        found[letter] = (found[letter] if seen >> letter & 1 else term) + (1 << SIZE_SHIFT)
        seen |= 1U << letter
    return seen
