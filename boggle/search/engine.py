"""Lists the boards of a class that reach a threshold. `docs/method.md` explains how.

Classes that differ only in the letter on one fixed cell, the pivot, form a family. The terms
that avoid the pivot are built once for all of them. Each member is searched one letter of its
next cell at a time, and the letters that prove heavy become a family of their own, whose
tighter bound repays another build.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boggle import kernels
from boggle.errors import BoggleError, TooManyPathsError
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.search.classes import BoardClass, letters_of

MAX_BOARDS = 1_000_000
MAX_LEVELS = 12
POINT_CODES = 15
MAX_FLOOR = 16_000  # half of a lane, so that few lanes saturate

DEFAULT_MEMORY_MB = 2000
MIN_MEMORY_MB = 200
RESERVED_MB = 150  # Python, NumPy and the trie
PATHS_SHARE, TERMS_SHARE, NODES_SHARE = 0.2, 0.45, 0.35
TERM_BYTES = 12

HEAVY = 0.005
"""A letter is heavy once its search takes so many states for each term of its class."""
MIN_HEAVY = 600_000
GIVE_UP = 4  # times heavy


@dataclass
class Result:
    """What the search of one class found, and what it took."""

    board_class: BoardClass
    boards: dict[str, int] = field(default_factory=dict)  # canonical form -> score
    terms: int = 0
    states: int = 0
    scored: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Task:
    """Part of a class, to be searched as a member of the family around `pivot`."""

    part: BoardClass
    pivot: int
    result: Result
    weight: float = 1.0  # how many parts it stands for in an estimate


Sampler = Callable[[list[Task]], list[Task]]


class Engine:
    """Searches classes of one size, within `memory_mb`. Not for several threads at once."""

    def __init__(
        self,
        trie: NDArray[np.uint32],
        size: Size,
        scoring: Scoring,
        threshold: int,
        memory_mb: float = DEFAULT_MEMORY_MB,
        order: Sequence[int] | None = None,
        build: str | None = None,
    ) -> None:
        if threshold < 1:
            raise BoggleError("the least score must be 1 or more")
        self.size = size
        self.threshold = min(threshold, 2**62)
        self.order = tuple(order or size.order)
        self._kernels = kernels.load(build)
        self._floor, codes, points = _tree_units(scoring, self.threshold)

        usable = max(memory_mb - RESERVED_MB - 2 * trie.nbytes / 1e6, 0.1) * 1e6
        terms = min(int(usable * TERMS_SHARE / TERM_BYTES), self._kernels.MAX_INDEX)
        node_bytes = min(usable * NODES_SHARE, 64 * self._kernels.MAX_INDEX)
        self._keys = np.empty(terms, np.uint64)
        self._path_memory = _aligned_bytes(min(usable * PATHS_SHARE, 32 * self._kernels.MAX_INDEX))
        self._writer = self._kernels.TermWriter(trie, codes, self._keys)
        self._tree = self._kernels.Tree(
            self._keys, np.empty(terms, np.int32), points, _aligned_bytes(node_bytes + 1e5)
        )
        self._scorer = self._kernels.Scorer(trie, size.neighbors, scoring.points)

    def search(self, board_class: BoardClass) -> Result:
        return next(self.search_all([board_class]))

    def search_all(self, classes: Iterable[BoardClass], sample: Sampler = list) -> Iterator[Result]:
        """Yields each class's result as it is done. Keep families together in `classes`.

        An estimate passes `sample` to thin out and reweight the members of each family.
        """
        tasks = (self._first_task(board_class) for board_class in classes)
        for _, members in groupby(tasks, self._family_of):
            unfinished = []
            for task, heavy in self._search_family(list(members), sample):
                if heavy:
                    unfinished.append(heavy)
                else:
                    yield task.result
            for heavy in unfinished:
                self._finish(heavy, sample)
                yield heavy[0].result

    def _finish(self, family: list[Task], sample: Sampler) -> None:
        for _, heavy in list(self._search_family(family, sample)):
            if heavy:
                self._finish(heavy, sample)

    def _first_task(self, board_class: BoardClass) -> Task:
        fixed = [cell for cell in self.order if board_class.letters[cell].bit_count() == 1]
        return Task(board_class, fixed[-1] if fixed else -1, Result(board_class))

    @staticmethod
    def _family_of(task: Task) -> BoardClass:
        return task.part.with_letters(task.pivot, 0) if task.pivot >= 0 else task.part

    def _search_family(
        self, members: list[Task], sample: Sampler
    ) -> Iterator[tuple[Task, list[Task]]]:
        """Yields each member with the family that must finish it, which may be empty."""
        family, pivot = self._family_of(members[0]), members[0].pivot
        free = [cell for cell in self.order if family.letters[cell].bit_count() > 1]
        started = time.process_time()
        base = self._build_base(family, free) if free and pivot >= 0 else None
        base_seconds = members[0].weight * (time.process_time() - started)
        members = sample(members)
        members[0].result.terms += base.end if base else 0
        for task in members:
            started = time.process_time()
            heavy = []
            if free:
                letters = self._search_member(task, base, free)
                parts = (task.part.with_letters(free[0], 1 << letter) for letter in letters)
                heavy = [Task(part, free[0], task.result, task.weight) for part in parts]
            else:
                board = np.array([[bits.bit_length() - 1 for bits in task.part.letters]], np.uint8)
                self._record(task, [(board.tobytes(), int(self._scorer.score_all(board)[0]))])
            task.result.seconds += task.weight * (time.process_time() - started)
            task.result.seconds += base_seconds / len(members)
            yield task, heavy

    def _build_base(self, family: BoardClass, free: list[int]) -> "_Base | None":
        """None if it does not fit the memory."""
        paths = self._kernels.PathIndex(
            self.size.neighbors, family.letters, _levels(free), self._path_memory
        )
        end = self._writer.write(paths, 0)
        if end is None:
            return None
        self._keys[:end].sort()
        return _Base(paths, end) if self._tree.set_base(end) else None

    def _build_member(self, task: Task, base: "_Base") -> int | None:
        """Returns the count of all its terms, or None if they do not fit the memory."""
        letter = task.part.letters[task.pivot].bit_length() - 1
        end: int | None = self._writer.write(base.paths, base.end, letter)
        if end is None:
            return None
        task.result.terms += end - base.end
        self._keys[base.end : end].sort()
        return end if self._tree.set_member(end) else None

    def _search_member(self, task: Task, base: "_Base | None", free: list[int]) -> list[int]:
        """Searches the light letters of the next cell, and returns the others."""
        terms = self._build_member(task, base) if base else None
        if terms is None:
            return letters_of(task.part.letters[free[0]])
        search = self._kernels.Search(
            self._tree, self._scorer, task.part.letters, _levels(free), self.threshold, self._floor
        )
        search.skip_images(task.result.board_class.own_symmetries(), self.order)
        bounds = search.top_bounds()
        letters = sorted(bounds, key=bounds.get)
        heavy = max(int(terms * HEAVY), MIN_HEAVY)
        # With more free cells than a key has digits, the tree can rule letters out, but no more.
        while letters and len(free) <= MAX_LEVELS:
            work = search.run(letters[0], GIVE_UP * heavy)
            if work is None:
                break
            del letters[0]
            if work > heavy:
                break
        task.result.states += search.states
        task.result.scored += search.scored
        self._record(task, search.found)
        return letters

    def _record(self, task: Task, found: list[tuple[bytes, int]]) -> None:
        boards = task.result.boards
        for letters, score in found:
            board = "".join(chr(ord("a") + letter) for letter in letters)
            if score < 0:
                raise TooManyPathsError(board)
            if score >= self.threshold:
                boards[self.size.canonical(board)] = score
        check_board_count(len(boards), self.threshold)


@dataclass(frozen=True)
class _Base:
    paths: Any
    end: int


def check_board_count(count: int, threshold: int) -> None:
    if count > MAX_BOARDS:
        raise BoggleError(
            f"more than {MAX_BOARDS:,} boards score {threshold} or more, too many to list"
        )


def _levels(free: list[int]) -> list[int]:
    return free[:MAX_LEVELS][::-1]


def _tree_units(scoring: Scoring, threshold: int) -> tuple[int, list[int], list[int]]:
    """The threshold as the tree counts, a code for each word length, and each code's points.

    Points are only ever rounded up, or cut to the threshold, so no board falls below it.
    """
    unit = -(-threshold // MAX_FLOOR)
    worth = [-(-min(points, threshold) // unit) for points in scoring.points]
    values = sorted(set(worth) - {0})
    values = [0, *values[: POINT_CODES - 1], *values[POINT_CODES - 1 :][-1:]]
    codes = [next(code for code, value in enumerate(values) if value >= w) for w in worth]
    return -(-threshold // unit), codes, values + [0] * (POINT_CODES + 1 - len(values))


def _aligned_bytes(count: float) -> NDArray[np.uint8]:
    """Untouched memory that starts on a cache line. NumPy asks for huge pages."""
    memory = np.empty(int(count) + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :]
