# A term is one word laid along one path, held as a 64-bit key.
#
# From the top, a key has a digit for each level: 0 if the term leaves that level's cell alone,
# else the letter that it needs there, plus 1. Below the digits comes a code for its points.

from libc.stdint cimport uint32_t, uint64_t

from .simd cimport leading_zeros


cdef enum:
    DIGIT_BITS = 5
    CODE_BITS = 4
    CODE_MASK = (1 << CODE_BITS) - 1


cdef inline uint64_t digits_below(uint64_t key, int level) noexcept nogil:
    return key >> CODE_BITS & ((1ULL << DIGIT_BITS * level) - 1)


cdef inline int top_level(uint64_t digits) noexcept nogil:
    """The highest level whose digit is not 0: the term's first need."""
    return <uint32_t>(63 - leading_zeros(digits)) // DIGIT_BITS
