"""Random boards from real dice, and what they are like."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from boggle.errors import BoggleError, check_type, check_whole
from boggle.game import batch
from boggle.game.alphabet import ENGLISH
from boggle.game.board import Board
from boggle.game.grid import Size, SizeLike
from boggle.play.dice import Dice
from boggle.play.solver import Solver

type Range = tuple[int, int | None]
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
    check_type("a solver", solver, Solver)
    check_whole("a seed", seed, 0)
    for name, wanted in {"words": words, "points": points}.items():
        if not isinstance(wanted, tuple | list) or len(wanted) != 2 or wanted[0] is None:
            raise BoggleError(f"{name} must be a range such as (100, 150) or (100, None)")
        check_whole(f"the least of {name}", wanted[0], 0)
        check_whole(f"the most of {name}", wanted[1], wanted[0])
    if not solver.alphabet.letters.startswith(ENGLISH.letters):
        raise BoggleError("the dice have the letters a to z, which this alphabet lacks")
    usual = Dice.usual(size or GAME_SIZES[solver.game], solver.alphabet)
    chosen = usual if dice is None else Dice.named(dice)
    return _rolls(solver, chosen, Size.parse(size or chosen.size), seed, words, points)


def _rolls(
    solver: Solver, chosen: Dice, shape: Size, seed: int | None, words: Range, points: Range
) -> Iterator[Roll]:
    counter = Solver(solver.lexicon, scoring="words", min_length=solver.scoring.min_length)
    # Where the Q tile is plain, so is the dice's.
    tiles = np.array([solver.alphabet.tile("q") if t == "qu" else t for t in chosen.tiles], object)
    rng, missed = np.random.default_rng(seed), 0
    while missed * shape.cells < MAX_MISSED_CELLS:
        rolls = chosen.roll(max(BATCH_CELLS // shape.cells, 1), shape, rng)
        missed += len(rolls)
        counts = _totals(counter, rolls, tiles, shape)
        rolls, counts = rolls[_within(counts, words)], counts[_within(counts, words)]
        scores = _totals(solver, rolls, tiles, shape)
        for row in np.flatnonzero(_within(scores, points)):
            missed = 0
            board = Board(shape, tuple(tiles[rolls[row]]), solver.alphabet)
            yield Roll(board, int(scores[row]), int(counts[row]))
    raise BoggleError(f"none of {missed:,} boards was in the wanted range")


@dataclass(frozen=True)
class Spread:
    mean: float
    percentiles: dict[int, int]

    @classmethod
    def of(cls, values: Sequence[int]) -> Spread:
        marks = np.percentile(values, PERCENTILES, method="nearest").astype(int).tolist()
        return cls(float(np.mean(values)), dict(zip(PERCENTILES, marks, strict=True)))


@dataclass(frozen=True)
class Statistics:
    boards: int
    scores: Spread
    words: Spread
    longest_word: Spread
    tile_gains: dict[str, float]  # the mean score with a tile, less that without it; best first


def statistics(solver: Solver, rolls: Iterable[Roll], count: int) -> Statistics:
    check_type("a solver", solver, Solver)
    check_type("rolls", rolls, Iterable)
    check_whole("a count", count, 1)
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
    if rolls.max(initial=0) < len(ENGLISH):
        return solver.score_all(rolls, size)
    return solver.score_all([Board(size, tuple(row), solver.alphabet) for row in tiles[rolls]])


def _within(values: batch.Scores, wanted: Range) -> NDArray[np.bool_]:
    return (values >= wanted[0]) & (wanted[1] is None or values <= wanted[1])
