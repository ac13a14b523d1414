# Sorted keys with a running total each, from which the bound of any subtree can be read.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memset

from .keys cimport CODE_BITS, CODE_MASK, DIGIT_BITS
from .limits cimport MAX_LAYERS, POINT_CODES
from .simd cimport Totals, leading_zeros, totals_step


cdef enum:
    STRIDE = 32  # so many totals are scanned at once

cdef enum Outcome:
    FILLED, OVERFLOWED, UNSORTED

ctypedef struct Terms:
    const uint64_t* keys  # layer after layer, each sorted by itself
    int32_t* totals  # for each key; see fill_totals
    int32_t points[POINT_CODES]  # by code
    uint32_t starts[MAX_LAYERS + 1]  # of each layer; those past the last all mark its end


cdef inline int32_t points_of(const Terms* terms, uint32_t term) noexcept nogil:
    return terms.points[terms.keys[term] & CODE_MASK]


cdef inline int32_t total_before(const Terms* terms, uint32_t term) noexcept nogil:
    return terms.totals[term] - points_of(terms, term)


cdef inline uint32_t layer_end(const Terms* terms, uint32_t term) noexcept nogil:
    cdef int layer = 1
    while terms.starts[layer] <= term:
        layer += 1
    return terms.starts[layer]


cdef inline Outcome fill_totals(Terms* terms, uint32_t first, uint32_t end) noexcept nogil:
    """Gives each term the most points that a selection ending in it can have.

    The tree's bound selects terms that never put two letters on one level after the same prefix.
    In sorted order a term may follow another just where the earlier one has digit 0 at their first
    difference, so a running total for each level is enough. The bound of any subtree is then its
    largest total, less the total before it.
    """
    cdef const uint64_t* keys = terms.keys
    cdef int32_t* totals = terms.totals
    cdef Totals running
    cdef uint64_t key, previous = 0
    cdef int32_t signs = 0, total
    cdef uint32_t i, lane
    cdef bint unsorted = False
    memset(&running, 0, sizeof(running))
    for i in range(first, end):
        key = keys[i]
        lane = <uint32_t>(64 - leading_zeros(key ^ previous | 1)) // DIGIT_BITS
        total = totals_step(&running, lane, terms.points[key & CODE_MASK], key >> CODE_BITS)
        totals[i] = total
        signs |= total
        unsorted |= key < previous
        previous = key
    return UNSORTED if unsorted else OVERFLOWED if signs < 0 else FILLED


cdef inline uint32_t scan_child(
    const Terms* terms, uint32_t term, uint32_t end, int level, int32_t* peak
) noexcept nogil:
    """Finds the end and the largest total of the terms like `term` down to `level`."""
    cdef const uint64_t* keys = terms.keys
    cdef const int32_t* totals = terms.totals
    cdef int shift = CODE_BITS + DIGIT_BITS * level, i
    cdef uint64_t shared = keys[term] >> shift
    cdef int32_t top = 0
    while term + STRIDE <= end and keys[term + STRIDE - 1] >> shift == shared:
        for i in range(STRIDE):
            top = max(top, (totals + term)[i])
        term += STRIDE
    while term < end and keys[term] >> shift == shared:
        top = max(top, totals[term])
        term += 1
    peak[0] = top
    return term
