"""Exact scores of boards of up to 32 cells.

A recursive walk spends its time on mispredicted branches. This one keeps its unfinished paths on
a stack, and advances a batch of them in a loop that has no branch.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from .cells cimport fill_neighbors
from .limits cimport MAX_CELLS, MAX_STEPS, TOO_MANY_PATHS
from .simd cimport cells_holding, take_bit
from .walker cimport Walker
from .words cimport TrieNode, child_index, word_length


cdef enum:
    BATCH = 128
    # Each batch leaves behind it at most the other choices of its walks, one cell at a time.
    STACK = BATCH * 8 * (MAX_CELLS + 1)

ctypedef struct Walk:
    TrieNode node
    uint32_t visited
    uint32_t onward  # cells not yet tried that continue some word


@cython.final
cdef class Scorer(Walker):
    cdef uint32_t neighbors[MAX_CELLS]
    cdef Walk stack[STACK]

    def __init__(self, trie, neighbors, points):
        super().__init__(trie, neighbors, points)
        fill_neighbors(self.neighbors, neighbors)

    cdef int64_t score(self, const uint8_t* letters) noexcept nogil:
        cdef const TrieNode* trie = <const TrieNode*>&self.trie[0, 0]
        cdef uint32_t* stamps = &self.stamps[0]
        cdef uint32_t board[MAX_CELLS]
        cdef Walk batch[BATCH]
        cdef uint32_t words[BATCH]
        cdef Walk* top = self.stack
        cdef Walk walk
        cdef uint32_t index, onward, stamp = self.next_stamp()
        cdef int i, cell, size, found
        cdef int64_t total = 0, steps = 0

        memset(board, 0, sizeof(board))
        for cell in range(self.cells):
            board[cell] = 1 << letters[cell]
        onward = cells_holding(board, trie[0].letters, <uint32_t>((1ULL << self.cells) - 1))
        while onward:
            top[0] = Walk(trie[0], 0, 1U << take_bit(&onward))
            top += 1

        while top > self.stack:
            size = min(top - self.stack, BATCH)
            top -= size
            memcpy(batch, top, size * sizeof(Walk))
            found = 0
            for i in range(size):
                walk = batch[i]
                cell = take_bit(&walk.onward)
                top[0] = walk
                top += walk.onward != 0

                index = child_index(walk.node, board[cell])
                walk.node = trie[index]
                walk.visited |= 1U << cell
                walk.onward = cells_holding(
                    board, walk.node.letters, self.neighbors[cell] & ~walk.visited
                )
                top[0] = walk
                top += walk.onward != 0
                words[found] = index
                found += word_length(walk.node) != 0
            for i in range(found):
                index = words[i]
                total += self.points[word_length(trie[index])] * (stamps[index] != stamp)
                stamps[index] = stamp
            steps += size
            if steps > MAX_STEPS or top + BATCH >= self.stack + STACK:
                return TOO_MANY_PATHS
        return total
