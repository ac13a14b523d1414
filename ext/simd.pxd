# Declarations for simd.h, which documents them, and for the compiler's bit operations.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t


cdef extern from "simd.h" nogil:
    int processor_features()
    void prefetch(const void* address)
    void invariant "assert"(bint holds)  # only the checked build tests it

    ctypedef struct Lanes:
        pass
    Lanes lanes_load(const int16_t* row)
    void lanes_store(int16_t* row, Lanes lanes)
    Lanes lanes_add(Lanes a, Lanes b)
    int lanes_max(Lanes lanes)
    uint32_t letters_above(const int16_t* row, int16_t limit)

    uint64_t gather_digits(const uint8_t* word, const uint8_t* layout)

    ctypedef struct Totals:
        pass
    int32_t totals_step(Totals* totals, int lane, int32_t points, uint64_t digits)

    uint32_t cells_holding(const uint32_t* board, uint32_t letters, uint32_t among)

    int count_bits "__builtin_popcount"(uint32_t bits)
    int lowest_bit "__builtin_ctz"(uint32_t bits)
    int lowest_bit_of_64 "__builtin_ctzll"(uint64_t bits)
    int leading_zeros "__builtin_clzll"(uint64_t bits)


cdef inline int take_bit(uint32_t* bits) noexcept nogil:
    """Removes the lowest bit from a set, and returns its number."""
    cdef int bit = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return bit
