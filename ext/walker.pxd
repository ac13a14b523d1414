from libc.stdint cimport int64_t, uint8_t, uint32_t

from .limits cimport MAX_LENGTH


cdef class Walker:
    cdef const uint32_t[:, ::1] trie
    cdef uint32_t[::1] stamps  # for each trie node, the last board that scored its word
    cdef uint32_t stamp  # of the board in hand
    cdef int cells
    cdef int64_t points[MAX_LENGTH + 1]  # by length

    cdef int64_t score(self, const uint8_t* letters) noexcept nogil
    cdef uint32_t next_stamp(self) noexcept nogil
