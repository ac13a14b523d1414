"""Random boards from real dice, and what they are like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from boggle.errors import BoggleError
from boggle.game import batch
from boggle.game.board import Board
from boggle.game.grid import Size, SizeLike
from boggle.play.dice import Dice
from boggle.play.solver import Solver
from boggle.words.catalogue import LANGUAGES

Range = tuple[int, int | None]
"""The least and the most, both included; None for no upper limit."""

GAME_SIZES = {"boggle": "4x4", "big": "5x5", "super": "6x6"}
BATCH_CELLS = 4096
MAX_MISSED_CELLS = 16_000_000  # a million 4x4 boards in a row
PERCENTILES = (0, 10, 25, 50, 75, 90, 99, 100)


@dataclass(frozen=True)
class Roll:
    board: Board
    score: int
    words: int


def shake(
    solver: Solver,
    dice: str | None = None,
    size: SizeLike | None = None,
    *,
    seed: int | None = None,
    words: Range = (0, None),
    points: Range = (0, None),
) -> Iterator[Roll]:
    """Yields boards without end, passing over those whose words or points are out of range."""
    chosen = Dice.named(dice, size or GAME_SIZES[solver.game])
    if dice is None and chosen.size == Size(4, 4) and solver.lexicon.name == LANGUAGES["de"]:
        chosen = Dice.named("german")
    shape = Size.parse(size or chosen.size)
    counter = Solver(solver.lexicon, scoring="words", min_length=solver.scoring.min_length)
    rng, tiles, missed = np.random.default_rng(seed), np.array(chosen.tiles, object), 0
    while missed * shape.cells < MAX_MISSED_CELLS:
        rolls = chosen.roll(max(BATCH_CELLS // shape.cells, 1), shape, rng)
        missed += len(rolls)
        counts = _totals(counter, rolls, tiles, shape)
        rolls, counts = rolls[_within(counts, words)], counts[_within(counts, words)]
        scores = _totals(solver, rolls, tiles, shape)
        for row in np.flatnonzero(_within(scores, points)):
            missed = 0
            yield Roll(Board(shape, tuple(tiles[rolls[row]])), int(scores[row]), int(counts[row]))
    raise BoggleError(f"none of {missed:,} boards was in the wanted range")


@dataclass(frozen=True)
class Spread:
    mean: float
    percentiles: dict[int, int]

    @classmethod
    def of(cls, values: Sequence[int]) -> "Spread":
        marks = np.percentile(values, PERCENTILES, method="nearest").tolist()
        return cls(float(np.mean(values)), dict(zip(PERCENTILES, marks, strict=True)))


@dataclass(frozen=True)
class Statistics:
    boards: int
    scores: Spread
    words: Spread
    longest_word: Spread
    tile_gains: dict[str, float]  # the mean score with a tile, less that without it; best first


def statistics(solver: Solver, rolls: Iterator[Roll], count: int) -> Statistics:
    scores, words, longest = [], [], []
    with_tile: dict[str, list[int]] = {}  # how many boards have it, and their total score
    for roll in islice(rolls, count):
        scores.append(roll.score)
        words.append(roll.words)
        longest.append(next((word.length for word in solver.solve(roll.board).words), 0))
        for tile in set(roll.board.tiles):
            boards, total = with_tile.get(tile, (0, 0))
            with_tile[tile] = [boards + 1, total + roll.score]
    everything = sum(scores)
    gains = {
        tile or "_": total / boards - (everything - total) / (len(scores) - boards)
        for tile, (boards, total) in with_tile.items()
        if boards < len(scores)
    }
    gains = dict(sorted(gains.items(), key=lambda entry: (-entry[1], entry[0])))
    return Statistics(len(scores), Spread.of(scores), Spread.of(words), Spread.of(longest), gains)


def _totals(
    solver: Solver, rolls: batch.Boards, tiles: NDArray[np.object_], size: Size
) -> batch.Scores:
    if rolls.max(initial=0) < batch.LETTERS:
        return solver.score_all(rolls, size)
    return solver.score_all([Board(size, tuple(row)) for row in tiles[rolls]])


def _within(values: batch.Scores, wanted: Range) -> NDArray[np.bool_]:
    return (values >= wanted[0]) & (wanted[1] is None or values <= wanted[1])
