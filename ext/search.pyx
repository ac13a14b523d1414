"""Branch and bound over the free cells of one class, from the top level down.

docs/method.md has the argument, a glossary, and a map of the files that this one draws on.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from .arenas cimport FIRST_LAYER_ARENA, empty_pool, release
from .limits cimport (
    CHUNK_LINES, INFINITE, LINE_BYTES, MAX_CELLS, MAX_INDEX, MAX_LAYERS, MAX_LETTERS, MAX_LEVELS,
    TOO_MANY_PATHS,
)
from .merging cimport add_slices, merge
from .nodes cimport MAX_SUMMANDS, Node, Row, Tree, rows
from .opening cimport open_node
from .simd cimport count_bits, invariant, letters_above, lowest_bit, take_bit
from .states cimport bound_below_top, follow_state
from .tightening cimport tighten
from .totals cimport FILLED, UNSORTED, fill_totals
from .walker cimport Walker

import numpy as np


cdef enum:
    MAX_SYMMETRIES = 7
    SCORING_WORK = 40  # an exact score costs about as much as so many states


@cython.final
cdef class LayeredTree:
    """Owns the tree of a class, whose terms lie in layers that other classes share."""

    cdef Tree tree
    cdef int layers
    cdef uint32_t opened[MAX_LAYERS]  # each layer's node, kept from class to class; or 0
    cdef tuple arrays  # that `tree` points into

    def __init__(self, const uint64_t[::1] keys, int32_t[::1] totals, uint8_t[::1] memory):
        """`memory` is for the nodes, and starts on a line."""
        cdef uint32_t[::1] links
        if max(len(keys), len(memory) // LINE_BYTES) > MAX_INDEX:
            raise ValueError("the tree cannot number so many keys or nodes")
        assert sizeof(Node) == sizeof(Row) == LINE_BYTES and len(totals) == len(keys)
        links = np.zeros(len(memory) // (CHUNK_LINES * LINE_BYTES), np.uint32)
        self.arrays = keys, totals, memory, links
        self.tree.terms.keys, self.tree.terms.totals = &keys[0], &totals[0]
        self.tree.pool.links, self.tree.pool.chunk_count = &links[0], len(links)
        self.tree.lines = <Node*>&memory[0]
        memset(self.tree.lines, 0, CHUNK_LINES * LINE_BYTES)
        self.forget_nodes()

    def set_layer(self, int layer, uint32_t end, points):
        """Takes the sorted keys from the layer below up to `end`, in place of all later layers.

        `points` are by code. Returns whether the layer's bounds fit 31 bits.
        """
        self.tree.terms.points = points
        self.layers = layer + 1
        if layer == 0:
            self.forget_nodes()
        for later in range(layer, MAX_LAYERS):
            self.tree.terms.starts[later + 1] = end
            self.opened[later] = 0
            release(&self.tree.pool, FIRST_LAYER_ARENA + later)
        outcome = fill_totals(&self.tree.terms, self.tree.terms.starts[layer], end)
        if outcome == UNSORTED:
            raise ValueError("the keys are not sorted")
        return outcome == FILLED

    cdef void forget_nodes(self) noexcept nogil:
        empty_pool(&self.tree.pool)
        memset(self.opened, 0, sizeof(self.opened))

    cdef uint32_t root(self, int levels) noexcept nogil:
        """A fresh sum of the layers. It is void if the pool is full afterwards."""
        cdef uint32_t summands[MAX_SUMMANDS]
        cdef const uint32_t* starts = self.tree.terms.starts
        cdef int layer, last = self.layers - 1
        release(&self.tree.pool, levels)
        # The last layer is this class's own, so its nodes go with the root state, and are not kept.
        for layer in range(self.layers):
            if starts[layer] < starts[layer + 1] and not self.opened[layer]:
                self.opened[layer] = open_node(
                    &self.tree, starts[layer], levels,
                    levels if layer == last else FIRST_LAYER_ARENA + layer,
                )
            summands[layer] = self.opened[layer]
        self.opened[last] = 0
        return merge(&self.tree, summands, self.layers, levels, levels)


@cython.final
cdef class Search:
    cdef LayeredTree owner
    cdef Tree* tree
    cdef uint32_t root
    cdef Walker scorer
    cdef int64_t threshold  # for exact scores
    cdef int target  # for bounds: the threshold in the tree's units

    cdef int levels
    cdef int cell[MAX_LEVELS]  # of each level
    cdef uint32_t allowed[MAX_LEVELS]  # its letters
    cdef uint32_t decided[MAX_LEVELS]  # the cells whose letter is known once this level's is
    cdef int least_stake[MAX_LEVELS]  # to tighten a state with this top level; 0 for never
    cdef bint decides_all  # or else the class has more free cells than a key has digits
    cdef uint8_t board[MAX_CELLS]  # the letters so far

    cdef int symmetry_count
    cdef uint8_t order[MAX_CELLS]  # in which a board is compared with its images
    cdef uint8_t images[MAX_SYMMETRIES][MAX_CELLS]  # of the cells of `order`

    # A flood is exact scoring that a weighted bound fails to prevent, and a state with much of it
    # is handed back, to be searched with even weights. All three are counted in states.
    cdef int64_t flood, flood_limit
    cdef int64_t hand_back_cost[MAX_LEVELS]  # of a state with this top level; 0 for never
    cdef list handed_back  # (board so far, top level)
    cdef Py_ssize_t handed_count  # its length, for use without the GIL

    cdef int64_t work_limit
    cdef readonly int64_t states, scored
    cdef bytearray found_boards
    cdef list found_scores

    def __init__(
        self, LayeredTree owner, Walker scorer, letters, levels, threshold, target, stakes
    ):
        """`letters` are bit sets by cell; `levels` are free cells, the last to be decided first.

        `stakes` are by depth: what must be at stake to tighten a state. Deeper ones never are.
        """
        assert 0 < target <= INFINITE and 0 < len(levels) <= MAX_LEVELS and len(stakes) > 0
        self.owner, self.tree, self.scorer = owner, &owner.tree, scorer
        self.threshold, self.target = threshold, target
        self.found_boards, self.found_scores = bytearray(), []
        decided = 0
        for cell, group in enumerate(letters):
            self.board[cell] = lowest_bit(group)
            decided |= (count_bits(group) == 1) << cell
        self.levels = len(levels)
        for level, cell in reversed(list(enumerate(levels))):
            decided |= 1 << cell
            self.cell[level] = cell
            self.allowed[level] = letters[cell]
            self.decided[level] = decided
        self.decides_all = count_bits(decided) == len(letters)
        for level, stake in zip(reversed(range(self.levels)), stakes):
            self.least_stake[level] = max(stake, 1)
        self.flood_limit, self.handed_back = INT64_MAX, []
        self.plant_root()

    def hand_back_floods(self, costs):
        """`costs` are those of searching a part anew, by its count of free cells from 1 on."""
        for level, cost in enumerate(costs[:self.levels - 1]):
            self.hand_back_cost[level] = cost

    def skip_images(self, symmetries, order):
        """Of boards that `symmetries` map to each other, keeps the first, reading by `order`."""
        self.symmetry_count = len(symmetries)
        for place, cell in enumerate(order):
            self.order[place] = cell
            for number, symmetry in enumerate(symmetries):
                self.images[number][place] = symmetry[cell]

    def top_bounds(self):
        """The bound with each letter on the top level, for those that can reach the target."""
        if self.tree.pool.full:
            raise MemoryError("no room for the root of the tree")
        cdef Node* root = self.tree.lines + self.root
        cdef int rest = self.tighten_below_top(self.root)
        cdef uint32_t letters = self.promising_letters(root, rest)
        return {
            letter: rest + rows(root)[self.levels - 1].bounds[letter]
            for letter in range(MAX_LETTERS)
            if letters >> letter & 1
        }

    def run(self, int letter, int64_t budget):
        """Searches the boards with `letter` on the top level.

        Returns the work done, or None if it gave up: for want of budget, memory or levels.
        """
        cdef int64_t before = self.work()
        cdef Py_ssize_t handed = self.handed_count
        self.work_limit = before + budget
        with nogil:
            self.branch(self.root, 1U << letter)
        if not self.stopped():
            return self.work() - before
        del self.handed_back[handed:]
        self.handed_count = handed
        if self.tree.pool.full:
            self.plant_root()
        return None

    def parts_handed_back(self):
        """For each, the letter of each cell that the search had decided."""
        return [
            {self.cell[level]: board[self.cell[level]] for level in range(top + 1, self.levels)}
            for board, top in self.handed_back
        ]

    def found(self):
        """The boards so far that reach the threshold, a row each, and their scores."""
        boards = np.array(self.found_boards, np.uint8).reshape(-1, self.scorer.cells)
        return boards, np.array(self.found_scores, np.int64)

    cdef void branch(self, uint32_t state, uint32_t letters) noexcept nogil:
        """Tries each of `letters` on the state's top level."""
        cdef int level = self.tree.lines[state].levels - 1, letter
        cdef uint32_t following[MAX_LETTERS]
        cdef uint32_t onward
        cdef Node* node
        invariant(0 <= level < self.levels and letters & ~self.allowed[level] == 0)

        # Step 1. On the last level each letter completes a board. A bound may count a word
        # twice, or by a weight, so only the exact score tells.
        if level == 0:
            while letters and not self.stopped():
                self.board[self.cell[0]] = take_bit(&letters)
                self.check_board()
            return

        # Step 2. Make the states of all letters at once, so that their cache misses overlap.
        # Most fall short of the target here.
        self.states += count_bits(letters)
        letters = follow_state(self.tree, state, letters, self.target, following)

        while letters and not self.stopped():
            letter = take_bit(&letters)
            self.board[self.cell[level]] = letter
            node = self.tree.lines + following[letter]

            # Step 3. Finish the state. Slices are dear to add, so they waited for a survivor.
            add_slices(self.tree, node)

            # Step 4. Look one cell ahead: one vector compare tells which letters are worth a state.
            onward = self.promising_letters(node, bound_below_top(node))
            if not onward:
                continue

            # Step 5. Near the root, a lower bound saves enough states to repay its cost.
            if self.least_stake[level - 1]:
                onward = self.promising_letters(node, self.tighten_below_top(following[letter]))

            # Step 6. Go down, and then free all that was merged for this state alone.
            if self.hand_back_cost[level - 1]:
                self.branch_or_hand_back(following[letter], onward, level - 1)
            else:
                self.branch(following[letter], onward)
            release(&self.tree.pool, level)

    cdef void branch_or_hand_back(self, uint32_t state, uint32_t letters, int level) noexcept nogil:
        """Bears a state's flood until it has cost as much as searching the state anew would."""
        cdef int64_t outer_limit = self.flood_limit, limit = self.flood + self.hand_back_cost[level]
        cdef Py_ssize_t handed = self.handed_count
        self.flood_limit = min(limit, outer_limit)
        self.branch(state, letters)
        self.flood_limit = outer_limit
        if self.flood > limit:
            self.flood = limit + self.hand_back_cost[level]
            self.handed_count = handed + 1
            with gil:
                self.handed_back[handed:] = [(self.board[:self.scorer.cells], level)]

    cdef inline int tighten_below_top(self, uint32_t state) noexcept nogil:
        """The top row must stay the sum of its summands, for `follow_state` takes them off."""
        cdef int level = self.tree.lines[state].levels - 1
        return tighten(self.tree, state, level, self.least_stake[level])

    cdef inline uint32_t promising_letters(self, Node* state, int below_top) noexcept nogil:
        """The letters for the state's top level that can still reach the target."""
        cdef int level = state.levels - 1, letter
        cdef int needed = max(self.target - below_top, 0)
        cdef uint32_t letters = letters_above(rows(state)[level].bounds, needed - 1)
        letters &= self.allowed[level]
        cdef uint32_t rest = letters if self.symmetry_count else 0
        while rest:
            letter = take_bit(&rest)
            self.board[self.cell[level]] = letter
            if self.has_earlier_image(self.decided[level]):
                letters &= ~(1U << letter)
        return letters

    cdef bint has_earlier_image(self, uint32_t decided) noexcept nogil:
        """Whether the decided cells already show that an image comes before this board."""
        cdef int symmetry, place, cell, image
        for symmetry in range(self.symmetry_count):
            for place in range(self.scorer.cells):
                cell = self.order[place]
                image = self.images[symmetry][place]
                if not decided >> cell & decided >> image & 1:
                    break
                if self.board[image] < self.board[cell]:
                    return True
                if self.board[image] > self.board[cell]:
                    break
        return False

    cdef void check_board(self) noexcept nogil:
        if not self.decides_all:
            self.work_limit = -1
            return
        cdef int64_t score = self.scorer.score(self.board)
        self.scored += 1
        self.flood += SCORING_WORK
        if score >= self.threshold or score == TOO_MANY_PATHS:
            with gil:
                self.found_boards += self.board[:self.scorer.cells]
                self.found_scores.append(score)
        if score == TOO_MANY_PATHS:
            self.work_limit = -1

    cdef void plant_root(self) noexcept nogil:
        self.root = self.owner.root(self.levels)
        if self.tree.pool.full:
            self.owner.forget_nodes()
            self.root = self.owner.root(self.levels)

    cdef inline int64_t work(self) noexcept nogil:
        return self.states + self.flood

    cdef inline bint stopped(self) noexcept nogil:
        return self.tree.pool.full or self.work() > self.work_limit or self.flood > self.flood_limit
