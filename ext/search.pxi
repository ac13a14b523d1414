# Branch and bound over the free cells of one class, from the top level down.
#
# A state is a merged node: the sum of all terms that the letters chosen so far allow.

cdef enum:
    MAX_SYMMETRIES = 7
    SCORING_WORK = 40  # an exact score costs about as much as so many states

# By depth, the share of the threshold that must be at stake to tighten a state's bound.
# Deeper states have too little search below them to repay it.
TIGHTEN_SHARES = (0, 0.003, 0.017)


@cython.final
cdef class Search:
    cdef Tree tree
    cdef Scorer scorer
    cdef int64_t threshold
    cdef int floor  # the threshold in the tree's units, at most INFINITE

    cdef int levels
    cdef int cell[MAX_LEVELS]
    cdef uint32_t allowed[MAX_LEVELS]
    cdef uint32_t decided[MAX_LEVELS]  # the cells whose letter is known once this level's is
    cdef int least_gain[MAX_LEVELS]  # 0 where a state with this top level is not tightened
    cdef uint8_t board[MAX_CELLS]
    cdef int symmetry_count
    cdef uint8_t order[MAX_CELLS]
    cdef uint8_t images[MAX_SYMMETRIES][MAX_CELLS]  # of the cells of `order`

    cdef uint32_t root
    cdef int64_t work_limit
    cdef readonly int64_t states, scored
    cdef readonly list found  # (letters, score)

    def __init__(self, Tree tree, Scorer scorer, letters, levels, threshold, floor):
        """`letters` are bit sets by cell; `levels` are the free cells, last one first."""
        self.tree = tree
        self.scorer = scorer
        self.threshold = threshold
        self.floor = floor
        self.found = []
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
        for level, share in zip(reversed(range(self.levels)), TIGHTEN_SHARES):
            self.least_gain[level] = max(int(share * floor), 1)
        self.plant_root()

    def skip_images(self, symmetries, order):
        """Of boards that `symmetries` map to each other, keeps the first, reading by `order`."""
        self.symmetry_count = len(symmetries)
        for place, cell in enumerate(order):
            self.order[place] = cell
            for number, symmetry in enumerate(symmetries):
                self.images[number][place] = symmetry[cell]

    cdef void plant_root(self) noexcept nogil:
        self.root = self.tree.root(self.levels)
        if self.tree.pool.full:
            self.tree.forget_nodes()
            self.root = self.tree.root(self.levels)

    def top_bounds(self):
        """The bound with each letter on the top level, for those that can reach the threshold."""
        if self.tree.pool.full:
            raise MemoryError("no room for the root of the tree")
        cdef Node* root = self.tree.lines + self.root
        cdef int rest = self.tighten_below_top(self.root)
        cdef uint32_t letters = self.promising_letters(root, rest)
        return {
            letter: rest + rows(root)[self.levels - 1].bounds[letter]
            for letter in range(LETTERS)
            if letters >> letter & 1
        }

    def run(self, int letter, int64_t budget):
        """Searches the boards with `letter` on the top level.

        Returns the work done, or None if the budget or the memory ran out before the end.
        """
        cdef int64_t before = self.work()
        self.work_limit = before + budget
        with nogil:
            self.branch(self.root, 1U << letter)
        if not self.stopped():
            return self.work() - before
        if self.tree.pool.full:
            self.plant_root()
        return None

    cdef inline int64_t work(self) noexcept nogil:
        return self.states + SCORING_WORK * self.scored

    cdef inline bint stopped(self) noexcept nogil:
        return self.tree.pool.full or self.work() > self.work_limit

    cdef void branch(self, uint32_t state, uint32_t letters) noexcept nogil:
        """Tries each of `letters` on the state's top level."""
        cdef int level = self.tree.lines[state].levels - 1, letter
        cdef uint32_t following[LETTERS]
        cdef uint32_t onward
        cdef Node* node
        if level:
            letters = self.choose(state, letters, following)
        while letters and not self.stopped():
            letter = take_bit(&letters)
            self.board[self.cell[level]] = letter
            if level == 0:
                self.check_board()
                continue
            node = self.tree.lines + following[letter]
            self.tree.add_slices(node)
            onward = self.promising_letters(node, self.bound_below_top(node))
            if not onward:
                continue
            if self.least_gain[level - 1]:
                onward = self.promising_letters(node, self.tighten_below_top(following[letter]))
            self.branch(following[letter], onward)
            release(&self.tree.pool, level)

    cdef inline uint32_t choose(
        self, uint32_t state, uint32_t letters, uint32_t* following
    ) noexcept nogil:
        """Makes the state that follows each letter, but for its slices. Returns those alive."""
        cdef Node* node = self.tree.lines + state
        cdef int level = node.levels - 1, letter, bound
        cdef Row* so_far[LETTERS]
        cdef int unopened[LETTERS]  # a bound on the children not yet added
        cdef uint32_t found[32]
        cdef uint32_t rest = letters, i, part
        cdef Node* after
        self.states += count_bits(letters)
        self.tree.prefetch_tables(node, level)

        # 1. A following state starts from this one's lower levels.
        while rest:
            letter = take_bit(&rest)
            following[letter] = self.tree.new_node(level, level + 1)
            if not following[letter]:
                return 0
            after = self.tree.lines + following[letter]
            after.arena = level
            after.parts[0] = state
            after.part_count = 1
            so_far[letter] = rows(node)
            bound = rows(node)[level].bounds[letter]
            # A saturated lane is infinite, and must stay so whatever is taken from it.
            unopened[letter] = bound if bound < INFINITE else (MAX_PARTS + 1) * INFINITE

        # 2. Add each part's child. The first part is the largest and the best cached, and
        # most letters fall short after it, before the other children are ever made.
        for i in range(node.part_count):
            part = node.parts[i]
            rest = self.tree.children(part, level + 1, level, letters, found)
            while rest:
                letter = take_bit(&rest)
                after = self.tree.lines + following[letter]
                after.parts[after.part_count] = found[letter]
                after.part_count += 1
                if is_node(found[letter]):
                    unopened[letter] -= rows(self.tree.lines + part)[level].bounds[letter]
                    bound = add_rows(
                        rows(after), so_far[letter], rows(self.tree.lines + found[letter]), level
                    )
                    so_far[letter] = rows(after)
                    letters &= ~(<uint32_t>(bound + unopened[letter] < self.floor) << letter)
            if not letters:
                return 0

        # 3. A state that gained no node still needs rows of its own.
        rest = letters
        while rest:
            letter = take_bit(&rest)
            if so_far[letter] == rows(node):
                after = self.tree.lines + following[letter]
                add_rows(rows(after), rows(node), self.tree.zeros, level)
        return letters

    cdef inline int bound_below_top(self, Node* state) noexcept nogil:
        """For a state not yet branched on, whose spare lanes are therefore still clear."""
        cdef int level, bound = 0
        for level in range(state.levels - 1):
            bound += lanes_max(lanes_load(rows(state)[level].bounds))
        return bound

    cdef inline int tighten_below_top(self, uint32_t state) noexcept nogil:
        """The top row must stay the sum of its parts, since `choose` takes them off again."""
        cdef int level = self.tree.lines[state].levels - 1
        return self.tree.tighten(state, level, self.least_gain[level])

    cdef inline uint32_t promising_letters(self, Node* state, int below_top) noexcept nogil:
        """The letters for the state's top level that can still reach the threshold."""
        cdef int level = state.levels - 1, letter
        cdef int needed = max(self.floor - below_top, 0)
        cdef uint32_t letters = letters_above(rows(state)[level].bounds, needed - 1)
        letters &= self.allowed[level]
        cdef uint32_t rest = letters if self.symmetry_count else 0
        while rest:
            letter = take_bit(&rest)
            self.board[self.cell[level]] = letter
            letters &= ~(<uint32_t>self.has_earlier_image(self.decided[level]) << letter)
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
        cdef int64_t score = self.scorer.score(self.board)
        self.scored += 1
        if score >= self.threshold or score == TOO_MANY_PATHS:
            with gil:
                self.found.append((self.board[:self.scorer.cells], score))
        if score == TOO_MANY_PATHS:
            self.work_limit = -1
