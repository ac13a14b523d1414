# Sets of cells, a bit each.

from libc.stdint cimport uint32_t


cdef inline int fill_neighbors(uint32_t* masks, neighbors) except -1:
    """`neighbors` lists the cells that touch each cell."""
    for cell, near in enumerate(neighbors):
        for other in near:
            masks[cell] |= 1U << <int>other
    return 0
