# Exact scores of boards of up to 32 cells.
#
# A recursive walk spends its time on mispredicted branches. This one keeps its unfinished
# paths on a stack and advances a batch of them in a loop that has no branch.

cdef enum:
    MAX_CELLS = 32
    BATCH = 128
    # Each batch leaves behind it at most the other choices of its walks, one cell at a time.
    STACK = BATCH * 8 * (MAX_CELLS + 1)
    MAX_STEPS = 300_000_000  # about a second; real boards take thousands
    TOO_MANY_PATHS = -1  # stands for the score of a board that takes more

SCORER_CELLS = MAX_CELLS

ctypedef struct Walk:
    TrieNode node
    uint32_t visited
    uint32_t onward  # cells not yet tried that continue some word


cdef class Walker:
    """Scores boards of one shape. It keeps scratch space, so each thread needs its own."""

    cdef const uint32_t[:, ::1] trie
    cdef uint32_t[::1] stamps  # for each trie node, the last board that scored its word
    cdef uint32_t stamp
    cdef int cells
    cdef int64_t points[MAX_LENGTH + 1]

    def __init__(self, trie, neighbors, points):
        """`neighbors` lists the cells that touch each cell; `points` are by length."""
        self.trie = trie
        self.stamps = np.zeros(len(trie), np.uint32)
        self.cells = len(neighbors)
        self.points = points

    def score_all(self, const uint8_t[:, ::1] boards):
        """Takes a board of letters 0 to 25 in each row. Stops at the first TOO_MANY_PATHS."""
        cdef int64_t[::1] scores = np.zeros(boards.shape[0], np.int64)
        cdef Py_ssize_t i
        with nogil:
            for i in range(boards.shape[0]):
                scores[i] = self.score(&boards[i, 0])
                if scores[i] == TOO_MANY_PATHS:
                    break
        return np.asarray(scores)

    cdef int64_t score(self, const uint8_t* letters) noexcept nogil:
        """Each kind of walker supplies this."""
        return TOO_MANY_PATHS

    cdef inline uint32_t next_stamp(self) noexcept nogil:
        self.stamp += 1
        if self.stamp == 0:
            memset(&self.stamps[0], 0, self.stamps.shape[0] * sizeof(uint32_t))
            self.stamp = 1
        return self.stamp


def neighbor_masks(neighbors):
    masks = [sum([1 << cell for cell in near]) for near in neighbors]
    return masks + [0] * (MAX_CELLS - len(masks))


@cython.final
cdef class Scorer(Walker):
    cdef uint32_t neighbors[MAX_CELLS]
    cdef Walk stack[STACK]

    def __init__(self, trie, neighbors, points):
        super().__init__(trie, neighbors, points)
        self.neighbors = neighbor_masks(neighbors)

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
        onward = cells_holding(board, trie[0].label, <uint32_t>((1ULL << self.cells) - 1))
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
                    board, walk.node.label, self.neighbors[cell] & ~walk.visited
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
