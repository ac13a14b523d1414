"""Predicts what a proof costs, by running the real engine on a weighted sample of it.

A draw picks a class, in proportion to its predicted cost, and searches its family: all of it if
that is cheap, or else a few members, and a few of their heavy parts. Each piece counts as many
times as it was unlikely to be picked, so each draw alone is an unbiased estimate of the whole.
"""

import resource
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boggle.errors import check_type
from boggle.game.scoring import nth_best
from boggle.proof.claim.partition import Classes, Partition
from boggle.proof.claim.settings import Settings, complete
from boggle.proof.schedule.cost import CostModel
from boggle.search.classes import BoardClass
from boggle.search.climbing import Climbing
from boggle.search.engine import Engine, Task
from boggle.search.families import Families
from boggle.words.lexicon import Lexicon

MAX_CLASSES = 100_000  # of a larger partition, each draw picks from a random pool of its own
POOL = 4000
LEAST_DRAWS, MOST_DRAWS = 4, 2000
FAMILY_SECONDS = 5  # a family that is predicted to take longer is thinned
GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Estimate:
    size: str
    wordlist: str
    threshold: int
    cpu_hours: float
    cpu_hours_low: float  # the 95% interval
    cpu_hours_high: float
    memory_mb: int  # the most that the sample used
    draws: int


def estimate(
    *, budget: float = 300, show: Callable[[float], None] | None = None, **config: Any
) -> Estimate:
    """Takes the keys of config.yaml. `show` is told the share of `budget` seconds spent."""
    check_type("a budget", budget, int, float)
    deadline = time.monotonic() + budget
    settings = Settings.of(complete(config))
    size, rng = settings.size, np.random.default_rng(settings.seed)
    settings.check_sides(5, "estimated")
    lexicon = Lexicon.load(settings.wordlist, settings.reading)
    top = settings.top or 1
    climbing = Climbing(lexicon.trie, settings.partition.whole, settings.scoring, top=top)
    threshold = settings.min_score or nth_best(
        next(climbing.runs(1, settings.seed)).met_scores.tolist(), top
    )
    model = CostModel(lexicon.trie, size, settings.scoring, threshold)
    engine = Engine(lexicon.trie, size, settings.scoring, threshold, settings.memory_mb)
    sampling = _Sampling(settings.partition, Families(lexicon.trie), model, rng)

    draws: list[float] = []
    for drawn, predicted_total in sampling.classes():
        if len(draws) >= (MOST_DRAWS if time.monotonic() < deadline else LEAST_DRAWS):
            break
        draws.append(predicted_total * sampling.pace(engine, drawn) / 3600)
        if show:
            show(min(1 - (deadline - time.monotonic()) / budget, 1))

    low, high = _interval(np.array(draws), rng)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    memory_mb = peak * (1 if sys.platform == "darwin" else 1024) // 10**6
    hours = float(np.mean(draws))
    return Estimate(str(size), lexicon.name, threshold, hours, low, high, memory_mb, len(draws))


@dataclass(frozen=True)
class _Sampling:
    partition: Partition
    families: Families
    model: CostModel
    rng: np.random.Generator

    def classes(self) -> Iterator[tuple[BoardClass, float]]:
        """Draws without end. Each comes with the predicted seconds of the whole partition."""
        size, groups = self.partition.size, self.partition.groups
        count = prod(map(len, groups)) / len(size.symmetries)
        whole = count <= MAX_CLASSES
        place = self.rng.random()
        while True:
            if whole:
                pool = self.partition.all_classes()
            else:
                pool = np.array([self.rng.choice(own, POOL) for own in groups], np.uint32).T
            pool = self.families.arranged(pool, size)
            costs = self.model.seconds(pool)
            by_cost = np.argsort(costs)
            ends = costs[by_cost].cumsum()
            # Draws step through the classes, in order of cost, by the golden ratio: any run of
            # such steps is spread evenly, wherever the clock cuts it off.
            for _ in range(MOST_DRAWS + 1 if whole else 1):
                place = (place + GOLDEN) % 1
                row = pool[by_cost[np.searchsorted(ends, place * ends[-1])]]
                yield (
                    self.partition.whole.with_row(row.tolist()),
                    ends[-1] * (1 if whole else count / POOL),
                )

    def pace(self, engine: Engine, drawn: BoardClass) -> float:
        """The seconds that its family takes, for each second predicted."""
        clan = self._clan(drawn)
        family = {c for c in clan if self.families.family(c) == self.families.family(drawn)}
        predicted = float(self._costs(family).sum())

        def sample(tasks: list[Task]) -> list[Task]:
            if tasks[0].part != tasks[0].result.board_class:
                return self._thinned_parts(tasks)
            # The rest of the clan is there only to take its share of the common layers.
            members = [task for task in tasks if task.part in family]
            return self._thinned(members, max(int(len(members) * FAMILY_SECONDS / predicted), 3))

        return sum(result.seconds for result in engine.search_all(clan, sample)) / predicted

    def _clan(self, drawn: BoardClass) -> list[BoardClass]:
        variants = [drawn]
        for pivot in self.families.pivots(drawn):
            groups = self.partition.groups[pivot]
            variants = [
                variant.with_letters(pivot, bits) for variant in variants for bits in groups
            ]
        rows = self.families.arranged(_rows(variants), drawn.size).tolist()
        distinct = dict.fromkeys(map(drawn.with_row, rows))
        return [c for c in distinct if self.families.clan(c) == self.families.clan(drawn)]

    def _thinned_parts(self, tasks: list[Task]) -> list[Task]:
        """Parts that a search handed back, which have no pivots, are sampled apart from the rest.

        They are small, but their boards score so well that they would take all the picks.
        """
        count = 3 if tasks[0].stands_for < 100 else 1
        heavy = [task for task in tasks if task.pivots]
        handed_back = [task for task in tasks if not task.pivots]
        return [*self._thinned(heavy, count), *self._thinned(handed_back, count)]

    def _thinned(self, tasks: list[Task], count: int) -> list[Task]:
        """A systematic sample of about `count`."""
        if count >= len(tasks):
            return tasks
        costs = self._costs(task.part for task in tasks)
        chances = np.minimum(costs * count / costs.sum(), 1)
        picks = np.diff(np.floor(np.cumsum([self.rng.random(), *chances])))
        return [
            replace(task, stands_for=task.stands_for / chance)
            for task, picked, chance in zip(tasks, picks, chances, strict=True)
            if picked
        ]

    def _costs(self, classes: Iterable[BoardClass]) -> NDArray[np.float64]:
        return self.model.seconds(_rows(classes))


def _rows(classes: Iterable[BoardClass]) -> Classes:
    return np.array([board_class.letters for board_class in classes], np.uint32)


def _interval(draws: NDArray[np.float64], rng: np.random.Generator) -> tuple[float, float]:
    """A studentized bootstrap of the mean, on a log scale: it leans the way that heavy tails do."""
    samples = rng.choice(draws, (2000, len(draws)))
    spread = draws.std() / draws.mean()
    spreads = np.maximum(samples.std(axis=1) / samples.mean(axis=1), spread / 4 + 1e-12)
    pivots = np.log(samples.mean(axis=1) / draws.mean()) / spreads
    low, high = draws.mean() * np.exp(-np.quantile(pivots, [0.975, 0.025]) * spread)
    return float(low), float(high)
