# The orderly tree over sorted keys, opened and merged only where the search asks.
#
# A subtree holds the terms that agree above some level. It is named by 32 bits:
#
#     size 0             a node, at that line of the pool
#     size 1 to SMALL    a slice: so many keys from that index on, read where they lie
#     size UNOPENED      more keys from that index on, which become a node when first needed

cdef enum:
    INFINITE = 32767
    SIZE_SHIFT = 27
    INDEX_MASK = (1 << SIZE_SHIFT) - 1
    SMALL = 16
    UNOPENED = 31
    MAX_PARTS = MAX_LEVELS + 2
    STRIDE = 32

MAX_INDEX = INDEX_MASK

ctypedef struct Node:
    # One line, followed by a Row for each level. The node's bound is the sum of their maxima.
    uint16_t arena  # where its children go
    uint16_t levels
    uint32_t part_count  # 0 in a node opened from keys
    uint32_t parts[MAX_PARTS]  # the subtrees of which a merged node is the sum

ctypedef struct Row:
    # For each letter, a bound on the terms whose first need is that letter on this level.
    # Terms that need nothing more are added to every lane of level 0, which has no children.
    int16_t bounds[LETTERS]
    uint32_t children  # the line of a table of subtrees by letter, or 0
    uint32_t padding[2]


cdef inline Row* rows(Node* node) noexcept nogil:
    return <Row*>node + 1


cdef inline bint is_node(uint32_t subtree) noexcept nogil:
    return subtree <= INDEX_MASK


cdef inline uint64_t digits_below(uint64_t key, int level) noexcept nogil:
    return key >> POINT_BITS & ((1ULL << DIGIT_BITS * level) - 1)


cdef inline int top_level(uint64_t digits) noexcept nogil:
    return <uint32_t>(63 - leading_zeros(digits)) // DIGIT_BITS


cdef inline void add_points(int16_t* bound, int32_t points) noexcept nogil:
    bound[0] = min(bound[0] + <int64_t>points, INFINITE)


cdef inline int add_rows(Row* total, const Row* a, const Row* b, int levels) noexcept nogil:
    """Returns the bound of the total."""
    cdef int level, bound = 0
    cdef Lanes lanes
    for level in range(levels):
        lanes = lanes_add(lanes_load(a[level].bounds), lanes_load(b[level].bounds))
        lanes_store(total[level].bounds, lanes)
        bound += lanes_max(lanes)
    return bound


@cython.final
cdef class Tree:
    """Holds a family's base terms, and behind them the terms of one of its members."""

    cdef const uint64_t[::1] keys
    cdef int32_t[::1] totals
    cdef int32_t points[1 << POINT_BITS]
    cdef uint32_t base_end, end
    cdef uint32_t base  # its node once opened, kept from member to member

    cdef uint8_t[::1] memory
    cdef uint32_t[::1] links
    cdef Pool pool
    cdef Node* lines
    cdef Row* zeros

    def __init__(self, keys, totals, points, uint8_t[::1] memory):
        """`memory` is aligned to a line; `points` are by code."""
        self.keys = keys
        self.totals = totals
        self.points = points
        self.memory = memory
        self.lines = <Node*>&memory[0]
        self.zeros = <Row*>self.lines
        memset(self.lines, 0, CHUNK_LINES * sizeof(Node))
        self.pool.chunk_count = len(memory) // (CHUNK_LINES * sizeof(Node))
        self.links = np.zeros(self.pool.chunk_count, np.uint32)
        self.pool.links = &self.links[0]

    def set_base(self, uint32_t end):
        """Takes the sorted keys up to `end`. Returns whether their bounds fit 31 bits."""
        self.base_end = end
        self.forget_nodes()
        return self.fill_totals(0, end)

    def set_member(self, uint32_t end):
        """The same, for the sorted keys from the base's end to `end`."""
        self.end = end
        return self.fill_totals(self.base_end, end)

    cdef void forget_nodes(self) noexcept nogil:
        empty_pool(&self.pool)
        self.base = 0

    cdef bint fill_totals(self, uint32_t first, uint32_t end) noexcept nogil:
        """Gives each term the most points that a selection ending in it can have.

        The tree's bound selects terms that never put two letters on one level after the
        same prefix. In sorted order a term may follow another just where the earlier one
        has digit 0 at their first difference, so a running total for each level is enough.
        The bound of any subtree is then its largest total, less the total before it.
        """
        cdef const uint64_t* keys = &self.keys[0]
        cdef int32_t* totals = &self.totals[0]
        cdef Totals running
        cdef uint64_t key, previous = 0
        cdef int32_t signs = 0, total
        cdef uint32_t i, lane
        memset(&running, 0, sizeof(running))
        for i in range(first, end):
            key = keys[i]
            lane = <uint32_t>(64 - leading_zeros(key ^ previous | 1)) // DIGIT_BITS
            total = totals_step(&running, lane, self.points_of(key), key >> POINT_BITS)
            totals[i] = total
            signs |= total
            previous = key
        return signs >= 0

    cdef inline int32_t points_of(self, uint64_t key) noexcept nogil:
        return self.points[key & ((1 << POINT_BITS) - 1)]

    cdef inline int32_t total_before(self, uint32_t term) noexcept nogil:
        return self.totals[term] - self.points_of(self.keys[term])

    cdef uint32_t root(self, int levels) noexcept nogil:
        """A fresh sum of the base and the member. It is void if the pool is full afterwards."""
        cdef uint32_t parts[MAX_PARTS]
        release(&self.pool, levels)
        if self.base_end and not self.base:
            self.base = self.open(0, levels, BASE_ARENA)
        parts[0] = self.base
        parts[1] = self.open(self.base_end, levels, levels) if self.end > self.base_end else 0
        return self.merge(parts, 2, levels, levels)

    cdef inline uint32_t new_node(self, int levels, int arena) noexcept nogil:
        cdef uint32_t index = allocate(&self.pool, arena, 1 + levels)
        if index:
            self.lines[index].arena = arena
            self.lines[index].levels = levels
            self.lines[index].part_count = 0
        return index

    cdef inline uint32_t* table(self, Node* node, int level) noexcept nogil:
        """A row's children, or NULL if there is no room for them."""
        cdef Row* row = rows(node) + level
        if not row.children:
            row.children = allocate(&self.pool, node.arena, 2)
            if not row.children:
                return NULL
            memset(self.lines + row.children, 0, 2 * sizeof(Node))
        return <uint32_t*>(self.lines + row.children)

    cdef inline uint32_t add_finished(
        self, Row* target, uint32_t first, uint32_t end, uint64_t prefix
    ) noexcept nogil:
        """Adds the terms that need nothing beyond `prefix`, which sort first. Returns their end."""
        cdef int32_t points = 0
        cdef int letter
        while first < end and self.keys[first] >> POINT_BITS == prefix:
            points += self.points_of(self.keys[first])
            first += 1
        if points:
            for letter in range(LETTERS):
                add_points(&target[0].bounds[letter], points)
        return first

    cdef inline uint64_t prefix(self, uint32_t term, int levels) noexcept nogil:
        return self.keys[term] >> POINT_BITS ^ digits_below(self.keys[term], levels)

    cdef uint32_t open(self, uint32_t first, int levels, int arena) noexcept nogil:
        """Makes a node of the keys that agree with keys[first] above `levels`."""
        cdef uint32_t index = self.new_node(levels, arena), after, size
        cdef uint32_t end = self.base_end if first < self.base_end else self.end
        cdef Row* target = rows(self.lines + index)
        cdef uint64_t prefix = self.prefix(first, levels), digits
        cdef uint32_t* table
        cdef int32_t peak
        cdef int level, letter
        if not index:
            return 0
        memset(target, 0, levels * sizeof(Row))
        first = self.add_finished(target, first, end, prefix)
        while first < end:
            digits = self.keys[first] >> POINT_BITS ^ prefix
            level = top_level(digits)
            if level >= levels:
                break
            letter = (digits >> DIGIT_BITS * level) - 1
            after = self.scan_child(first, end, level, &peak)
            add_points(&target[level].bounds[letter], peak - self.total_before(first))
            if level:
                table = self.table(self.lines + index, level)
                if not table:
                    return 0
                size = after - first
                table[letter] = first | (size if size <= SMALL else UNOPENED) << SIZE_SHIFT
            first = after
        return index

    cdef inline uint32_t scan_child(
        self, uint32_t term, uint32_t end, int level, int32_t* peak
    ) noexcept nogil:
        """Finds the end and the largest total of the terms like `term` down to `level`."""
        cdef const uint64_t* keys = &self.keys[0]
        cdef const int32_t* totals = &self.totals[0]
        cdef int shift = POINT_BITS + DIGIT_BITS * level, i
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

    cdef inline void add_slice(self, Row* target, uint32_t subtree, int levels) noexcept nogil:
        cdef uint32_t first = subtree & INDEX_MASK, end = first + (subtree >> SIZE_SHIFT), term
        cdef int level, lane, previous = -1
        cdef int32_t before, top = 0
        cdef uint64_t digits
        first = self.add_finished(target, first, end, self.prefix(first, levels))
        for term in range(first, end):
            digits = digits_below(self.keys[term], levels)
            level = top_level(digits)
            lane = level * (sizeof(Row) // 2) + (digits >> DIGIT_BITS * level) - 1
            before = top if lane == previous else self.total_before(term)
            top = max(before, self.totals[term])
            add_points(<int16_t*>target + lane, top - before)
            previous = lane

    cdef inline void add_slices(self, Node* node) noexcept nogil:
        cdef uint32_t i
        for i in range(node.part_count):
            if not is_node(node.parts[i]):
                self.add_slice(rows(node), node.parts[i], node.levels)

    cdef inline uint32_t merge(
        self, const uint32_t* parts, int count, int levels, int arena
    ) noexcept nogil:
        cdef uint32_t index = self.new_node(levels, arena)
        cdef Node* node = self.lines + index
        cdef Row* so_far = self.zeros
        cdef int i
        if not index:
            return 0
        node.part_count = count
        memcpy(node.parts, parts, sizeof(node.parts))
        for i in range(count):
            if is_node(parts[i]):
                add_rows(rows(node), so_far, rows(self.lines + parts[i]), levels)
                so_far = rows(node)
        if so_far == self.zeros:
            memset(rows(node), 0, levels * sizeof(Row))
        self.add_slices(node)
        return index

    cdef inline uint32_t children(
        self, uint32_t subtree, int levels, int level, uint32_t letters, uint32_t* found
    ) noexcept nogil:
        """Sets found[letter] for those of `letters` that have a child, and returns them.

        Taking all letters at once lets their cache misses overlap.
        """
        if not is_node(subtree):
            return letters & self.cut_slice(subtree, levels, level, found)
        cdef Node* node = self.lines + subtree
        letters &= letters_above(rows(node)[level].bounds, 0)
        if not letters:
            return 0
        cdef uint32_t* table = self.table(node, level)
        if not table:
            return 0
        cdef uint32_t rest = letters, missing = 0, child
        cdef int letter
        while rest:
            letter = take_bit(&rest)
            child = found[letter] = table[letter]
            missing |= <uint32_t>((child == 0) | (child >> SIZE_SHIFT == UNOPENED)) << letter
            self.prefetch_subtree(child, level)
        if missing:
            self.make_children(node, level, missing, table, found)
        return letters

    cdef inline void prefetch_subtree(self, uint32_t subtree, int levels) noexcept nogil:
        cdef int level
        if is_node(subtree):
            for level in range(levels):
                prefetch(rows(self.lines + subtree) + level)
        else:
            prefetch(&self.keys[subtree & INDEX_MASK])
            prefetch(&self.keys[subtree & INDEX_MASK] + 8)
            prefetch(&self.keys[subtree & INDEX_MASK] + 16)
            prefetch(&self.totals[subtree & INDEX_MASK])
            prefetch(&self.totals[subtree & INDEX_MASK] + 16)

    cdef inline void prefetch_tables(self, Node* node, int level) noexcept nogil:
        """Starts on what `children` will read of each part, so that the misses overlap."""
        cdef uint32_t i, part
        for i in range(node.part_count):
            part = node.parts[i]
            if is_node(part):
                prefetch(self.lines + part)
                prefetch(self.lines + rows(self.lines + part)[level].children)
                prefetch(self.lines + rows(self.lines + part)[level].children + 1)
            else:
                self.prefetch_subtree(part, level)

    cdef inline uint32_t cut_slice(
        self, uint32_t subtree, int levels, int level, uint32_t* found
    ) noexcept nogil:
        cdef uint32_t first = subtree & INDEX_MASK, term, seen = 0
        cdef uint64_t letter
        for term in range(first, first + (subtree >> SIZE_SHIFT)):
            # Terms whose first need is on another level land in the spare place 31.
            letter = (digits_below(self.keys[term], levels) >> DIGIT_BITS * level) - 1
            letter = min(letter, 31ULL)
            found[letter] = (found[letter] if seen >> letter & 1 else term) + (1 << SIZE_SHIFT)
            seen |= 1U << letter
        return seen

    cdef void make_children(
        self, Node* node, int level, uint32_t letters, uint32_t* table, uint32_t* found
    ) noexcept nogil:
        cdef uint32_t of_part[MAX_PARTS][32]
        cdef uint32_t having[MAX_PARTS]
        cdef uint32_t parts[MAX_PARTS]
        cdef uint32_t i, child
        cdef int count, letter
        self.prefetch_tables(node, level)
        for i in range(node.part_count):
            having[i] = self.children(node.parts[i], node.levels, level, letters, of_part[i])
        while letters and not self.pool.full:
            letter = take_bit(&letters)
            if node.part_count == 0:
                child = self.open(table[letter] & INDEX_MASK, level, node.arena)
                if child and node.arena == level + 1:
                    # It spells out the whole next state, so what it opens can go with that state.
                    self.lines[child].arena = level
            else:
                count = 0
                for i in range(node.part_count):
                    parts[count] = of_part[i][letter]
                    count += having[i] >> letter & 1
                child = parts[0] if count == 1 else self.merge(parts, count, level, node.arena)
            table[letter] = found[letter] = child
        while letters:
            found[take_bit(&letters)] = 0

    cdef int tighten(self, uint32_t index, int levels, int least_gain) noexcept nogil:
        """Lowers the rows of a node's first `levels` levels, and returns their bound.

        A merged lane adds its parts' bounds, though each may count on other letters further
        down; the merged child knows better. Only a row's top lane matters to the bound, and
        it is opened only where `least_gain` points are at stake.
        """
        cdef Node* node = self.lines + index
        cdef Row* row = rows(node)
        cdef int level, letter, top, total = 0
        cdef uint32_t tightened, best
        cdef uint32_t found[32]
        for level in range(levels):
            tightened = 0
            while True:
                # Adding zeros clears the spare lanes.
                top = lanes_max(lanes_add(lanes_load(row.bounds), lanes_load(self.zeros.bounds)))
                best = letters_above(row.bounds, top - 1)
                letter = lowest_bit(best)
                if not level or best & tightened or self.stake(node, level, letter) < least_gain:
                    break
                if not self.children(index, node.levels, level, 1U << letter, found):
                    break
                if self.pool.full:
                    break
                tightened |= 1U << letter
                row.bounds[letter] = min(top, self.tighten(found[letter], level, least_gain))
            total += top
            row += 1
        return total

    cdef inline int stake(self, Node* node, int level, int letter) noexcept nogil:
        """What a lane owes to all parts but its largest. Above 0, its child is a merged node."""
        cdef int bound, largest = 0, total = 0
        cdef uint32_t i
        for i in range(node.part_count):
            if is_node(node.parts[i]):
                bound = rows(self.lines + node.parts[i])[level].bounds[letter]
                largest = max(largest, bound)
                total += bound
        return total - largest
