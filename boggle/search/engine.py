"""Lists the boards of a class that reach a threshold. `docs/method.md` explains how.

A class is searched in each of its views, one letter of its next cell at a time. The letters that
prove heavy become parts, with that cell fixed too, whose tighter bound repays another build.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from boggle import kernels
from boggle.errors import BoggleError, TooManyBoardsError
from boggle.game import batch
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.search.classes import BoardClass, letters_of
from boggle.search.families import Families
from boggle.search.layers import Layers, layer_letters, levels_of
from boggle.search.units import Units, tree_units
from boggle.search.views import EVEN, View, plain_view, views_of
from boggle.words.lexicon import Trie, all_points

MAX_BOARDS = 1_000_000
DEFAULT_MEMORY_MB = 2000

HEAVY = 0.02
"""A letter is heavy once its search takes so many states for each term of its part."""
MIN_HEAVY = 1_500_000
GIVE_UP = 3  # times heavy
STAKES = (0, 0.01, 0.02, 0.04)
"""By depth, the share of the target that must be at stake to tighten a state's bound."""
HAND_BACK_COSTS = (0, 0, 8000, 18_000, 50_000, 120_000, 200_000, 400_000)
"""About how many states it costs to build and search a part, by its count of free cells."""


@dataclass(eq=False)
class Result:
    """What the search of one class found, and what it took."""

    board_class: BoardClass
    boards: dict[str, int] = field(default_factory=dict)  # canonical form -> score
    terms: int = 0
    states: int = 0
    scored: int = 0
    seconds: float = 0.0  # with its share of the layers that it has in common with others


@dataclass(frozen=True)
class Task:
    """A class or a part of one, to be searched in one view."""

    part: BoardClass
    view: View
    pivots: tuple[int, ...]
    result: Result
    stands_for: float = 1.0  # so many tasks, in an estimate

    @property
    def layers(self) -> list[tuple[BoardClass, View]]:
        return [(letters, self.view) for letters in layer_letters(self.part, self.pivots)]


type Sampler = Callable[[list[Task]], list[Task]]


class Engine:
    """Searches classes of one size, within `memory_mb`. Not for several threads at once.

    Given a `plain_order`, it uses no views and decides the cells in that order: a slower, second
    route to the same boards. Given `wanted`, it lists only the boards that pass that test.
    """

    def __init__(
        self,
        trie: Trie,
        size: Size,
        scoring: Scoring,
        threshold: int,
        memory_mb: float = DEFAULT_MEMORY_MB,
        plain_order: Sequence[int] | None = None,
        build: str | None = None,
        wanted: Callable[[batch.Boards], NDArray[np.bool_]] | None = None,
    ) -> None:
        self.size = size
        self.scoring = scoring
        self._wanted = wanted
        self.aim(threshold, plain_order)
        self._kernels = kernels.load(build)
        self._all_points = all_points(trie, scoring)
        self._families = Families(trie)
        self._layers = Layers(self._kernels, trie, memory_mb)
        self._scorer = self._kernels.Scorer(trie, size.neighbors, scoring.points)

    def aim(self, threshold: int, plain_order: Sequence[int] | None = None) -> None:
        """Sets these anew for the searches that follow."""
        if threshold < 1:
            raise BoggleError("the least score must be 1 or more")
        self.threshold, self._plain_order = min(threshold, 2**60), plain_order

    def search(self, board_class: BoardClass) -> Result:
        return next(self.search_all([board_class]))

    def search_all(self, classes: Iterable[BoardClass], sample: Sampler = list) -> Iterator[Result]:
        """Yields each class's result as it is done. `Families.arranged` gives the fastest order.

        An estimate passes `sample` to thin out and reweight each list of tasks.
        """
        for _, clan in groupby(classes, self._families.clan):
            # Heavy parts wait until all of the clan has used the layers that they would replace.
            waiting: dict[Result, list[list[Task]]] = {}
            for task, parts, is_last in self._run(self._first_tasks(list(clan)), sample):
                if parts:
                    waiting.setdefault(task.result, []).append(parts)
                if is_last and task.result not in waiting:
                    yield task.result
            for result, part_lists in waiting.items():
                for parts in part_lists:
                    self._finish(parts, sample)
                yield result

    def _first_tasks(self, clan: list[BoardClass]) -> list[Task]:
        """Those with the same view and count of layers come together, to share them."""
        searches = [(r, view) for r in map(Result, clan) for view in self._views(r.board_class)]
        pivots = self._families.chosen_pivots([(r.board_class, view) for r, view in searches])
        groups: dict[tuple[View, int], list[Task]] = {}
        for (result, view), own in zip(searches, pivots, strict=True):
            task = Task(result.board_class, view, own, result)
            groups.setdefault((view, len(own)), []).append(task)
        return [*group for group in groups.values()]

    def _views(self, board_class: BoardClass) -> tuple[View, ...]:
        if self._plain_order:
            return (plain_view(board_class, tuple(self._plain_order)),)
        return views_of(board_class)

    def _finish(self, tasks: list[Task], sample: Sampler) -> None:
        for _, parts, _ in list(self._run(tasks, sample)):
            if parts:
                self._finish(parts, sample)

    def _run(self, tasks: list[Task], sample: Sampler) -> Iterator[tuple[Task, list[Task], bool]]:
        """Yields each task, the parts that it leaves, and whether it is its class's last."""
        sharers = Counter(layer for task in tasks for layer in task.layers)
        tasks = sample(tasks)
        last = {task.result: task for task in tasks}
        for task in tasks:
            yield task, self._search_task(task, sharers), last[task.result] is task

    def _search_task(self, task: Task, sharers: Counter[tuple[BoardClass, View]]) -> list[Task]:
        """Returns the parts that it leaves to be searched."""
        part, view, result = task.part, task.view, task.result
        if self._all_points < self.threshold:
            return []  # bounds count a word once for each path, and would be slow to show this
        if not (levels := levels_of(part, view)):
            board = np.array([[bits.bit_length() - 1 for bits in part.letters]], np.uint8)
            self._record(result, board, self._scorer.score_all(board))
            return []

        units = tree_units(self.scoring, self.threshold, view.weights)
        before = self._layers.terms_built
        layers = self._layers.build(part, task.pivots, view, units)
        result.terms += self._layers.terms_built - before
        started, cell, terms = time.process_time(), levels[-1], layers[-1].end
        if terms is None:
            heavy, flooded = letters_of(part.letters[cell]), list[BoardClass]()
        else:
            heavy, flooded = self._search_light_letters(task, levels, units, terms)
        shared = sum(layer.seconds / sharers[layer.letters, view] for layer in layers)
        result.seconds += task.stands_for * (shared + time.process_time() - started)

        parts = (part.with_letters(cell, 1 << letter) for letter in heavy)
        even = replace(view, weights=EVEN)
        return [
            *(replace(task, part=p, view=view.of_part(p), pivots=(cell,)) for p in parts),
            *(replace(task, part=p, view=even, pivots=()) for p in flooded),
        ]

    def _search_light_letters(
        self, task: Task, levels: list[int], units: Units, terms: int
    ) -> tuple[list[int], list[BoardClass]]:
        """Takes the letters of the top level by rising bound.

        Returns those that look heavy, and the parts that the search of the others handed back.
        """
        stakes = [int(share * units.target) for share in STAKES]
        search = self._kernels.Search(
            self._layers.tree,
            self._scorer,
            task.part.letters,
            levels,
            self.threshold,
            units.target,
            stakes,
        )
        search.skip_images(task.view.symmetries, task.view.order)
        if task.view.weights != EVEN:
            search.hand_back_floods(HAND_BACK_COSTS)
        bounds = search.top_bounds()
        letters = sorted(bounds, key=bounds.__getitem__)
        heavy = max(int(terms * HEAVY), MIN_HEAVY)
        while letters and (work := search.run(letters[0], GIVE_UP * heavy)) is not None:
            del letters[0]
            if work > heavy:
                break
        task.result.states += search.states
        task.result.scored += search.scored
        self._record(task.result, *search.found())
        return letters, list(map(task.part.with_fixed, search.parts_handed_back()))

    def _record(self, result: Result, boards: batch.Boards, scores: batch.Scores) -> None:
        alphabet = result.board_class.alphabet
        batch.check_scored(boards, scores, alphabet)
        reached = (scores >= self.threshold) & (self._wanted(boards) if self._wanted else True)
        if reached.any():
            forms = batch.to_strings(batch.canonical_forms(boards[reached], self.size), alphabet)
            result.boards.update(zip(forms, scores[reached].tolist(), strict=True))
            check_board_count(len(result.boards), self.threshold)


def check_board_count(count: int, threshold: int) -> None:
    if count > MAX_BOARDS:
        raise TooManyBoardsError(
            f"more than {MAX_BOARDS:,} boards score {threshold} or more, too many to list"
        )
