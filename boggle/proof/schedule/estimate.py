"""Predicts what a proof costs, by running the real engine on a weighted sample of it.

A draw picks one family, in proportion to its predicted cost, and then a few of its members, and
of their heavy parts, likewise. Each piece counts as many times as it was unlikely to be picked,
so each draw alone is an unbiased estimate of the whole.
"""

import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boggle.game.batch import LETTERS
from boggle.proof.claim.partition import Classes
from boggle.proof.claim.settings import Settings, complete
from boggle.proof.schedule.cost import CostModel
from boggle.proof.schedule.plan import canonical_classes
from boggle.search.classes import ANY, BoardClass
from boggle.search.climbing import Climbing
from boggle.search.engine import Engine, Task
from boggle.words.lexicon import Lexicon

MAX_CLASSES = 100_000  # the families of a larger partition are themselves a uniform sample
LEAST_DRAWS, MOST_DRAWS = 4, 2000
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
    deadline = time.monotonic() + budget
    settings = Settings.of(complete(config))
    size, rng = settings.size, np.random.default_rng(settings.seed)
    settings.check_sides(5, "estimated")
    lexicon = Lexicon.load(settings.wordlist, settings.reading)
    threshold = settings.min_score or max(
        next(Climbing(lexicon.trie, size, settings.scoring).runs(1, settings.seed)).score, 1
    )
    model = CostModel(lexicon.trie, size, settings.scoring, threshold)
    engine = Engine(lexicon.trie, size, settings.scoring, threshold, settings.memory_mb)
    families, stands_for = _families(settings, lexicon, rng)
    costs = np.array([model.seconds(family).sum() for family in families])

    # Draws step through the families, in order of cost, by the golden ratio: any run of
    # such steps is spread evenly, wherever the clock cuts it off.
    by_cost = np.argsort(costs)
    ends, place = costs[by_cost].cumsum() / costs.sum(), rng.random()
    draws: list[float] = []
    while len(draws) < (MOST_DRAWS if time.monotonic() < deadline else LEAST_DRAWS):
        place = (place + GOLDEN) % 1
        chosen = by_cost[np.searchsorted(ends, place * ends[-1])]
        classes = [BoardClass(size, tuple(row)) for row in families[chosen].tolist()]
        results = engine.search_all(classes, lambda tasks: _thinned(tasks, model, rng))
        seconds = sum(result.seconds for result in results)
        draws.append(seconds * costs.sum() / costs[chosen] * stands_for / 3600)
        if show:
            show(min(1 - (deadline - time.monotonic()) / budget, 1))

    low, high = _interval(np.array(draws), rng)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    memory_mb = peak * (1 if sys.platform == "darwin" else 1024) // 10**6
    hours = float(np.mean(draws))
    return Estimate(str(size), lexicon.name, threshold, hours, low, high, memory_mb, len(draws))


def _families(
    settings: Settings, lexicon: Lexicon, rng: np.random.Generator
) -> tuple[list[Classes], float]:
    """The families to draw from, and for how many of the whole partition each stands."""
    size = settings.size
    if size.cells > 16:
        count = MAX_CLASSES // LETTERS
        *fixed, pivot = size.order[: len(size.center)]
        classes = np.full((count, LETTERS, size.cells), ANY, np.uint32)
        classes[:, :, fixed] = 1 << rng.integers(LETTERS, size=(count, 1, len(fixed)))
        classes[:, :, pivot] = 1 << np.arange(LETTERS)
        return list(classes), LETTERS ** len(fixed) / count / len(size.symmetries)

    classes = canonical_classes(settings.partition, lexicon.trie)
    others = np.delete(classes, size.order[max(len(size.center), 1) - 1], axis=1)
    families = np.split(classes, 1 + np.flatnonzero(np.diff(others, axis=0).any(axis=1)))
    count = max(min(len(families), len(families) * MAX_CLASSES // len(classes)), 1)
    chosen = rng.choice(len(families), count, replace=False)
    return [families[number] for number in chosen], len(families) / count


def _thinned(tasks: list[Task], model: CostModel, rng: np.random.Generator) -> list[Task]:
    """A systematic sample, smaller the more the tasks already stand for."""
    count = min(len(tasks), 3 if tasks[0].weight == 1 else 2 if tasks[0].weight < 30 else 1)
    if count == len(tasks):
        return tasks
    costs = model.seconds(np.array([task.part.letters for task in tasks], np.uint32))
    expected = costs * count / costs.sum()
    picks = np.diff(np.floor(np.cumsum([rng.random(), *expected])))
    return [
        replace(task, weight=task.weight * times / chance)
        for task, times, chance in zip(tasks, picks, expected, strict=True)
        if times
    ]


def _interval(draws: NDArray[np.float64], rng: np.random.Generator) -> tuple[float, float]:
    """A studentized bootstrap of the mean, on a log scale: it leans the way that heavy tails do."""
    samples = rng.choice(draws, (2000, len(draws)))
    spread = draws.std() / draws.mean()
    spreads = np.maximum(samples.std(axis=1) / samples.mean(axis=1), spread / 4 + 1e-12)
    pivots = np.log(samples.mean(axis=1) / draws.mean()) / spreads
    low, high = draws.mean() * np.exp(-np.quantile(pivots, [0.975, 0.025]) * spread)
    return float(low), float(high)
