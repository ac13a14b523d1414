"""Searches for high-scoring boards, with no guarantee that they are the best."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from boggle import kernels
from boggle.errors import BoggleError, check_type, check_whole
from boggle.game import batch
from boggle.game.batch import Boards, Scores
from boggle.game.board import Board
from boggle.game.grid import Size, SizeLike
from boggle.game.scoring import Scoring
from boggle.kernels.limits import MAX_LETTERS
from boggle.play.solver import Solver
from boggle.search.classes import BoardClass
from boggle.search.demands import Demands, Words
from boggle.system.parallel import in_threads
from boggle.words.lexicon import Trie, letter_counts

if TYPE_CHECKING:
    from boggle.kernels.typed import Climber, Walker

METHODS = ("both", "hill", "anneal")
POOL = 60

SLICES = 8
MOST_TRIED = 1200  # moves for each board of the pool; only boards beyond 5x5 have more
MOST_ROUNDS = 400

WALKS_PER_BOARD = 0.3  # of the pool
STEPS_PER_PAIR = 30  # of cells
MOST_CELLS_WALKED = 4_000_000  # steps times cells, so that huge boards end too
HOT, COLD = 1.0, 0.25  # the loss that a walk takes readily, in shares of one cell's score

type Rounds = Iterator[tuple[Boards, Scores]]
"""Boards and their scores. Of a board's images within the class, each is the first."""


@dataclass(frozen=True)
class Run:
    """One search from random boards."""

    board: str  # the best; in canonical form, as far as the class allows
    text: str = field(repr=False)  # the same, with its rows marked if its size needs that
    score: int
    history: list[tuple[int, int]] = field(repr=False)  # boards scored, and the best score so far
    met: Boards = field(repr=False)
    met_scores: Scores = field(repr=False)


def climb(
    solver: Solver,
    size: SizeLike | None = None,
    *,
    runs: int = 1,
    seed: int | None = None,
    method: str = METHODS[0],
    pool: int = POOL,
    cores: int | None = None,
    groups: str | None = None,
    without: str | None = None,
    holding: Words = None,
    dice: str | None = None,
) -> Iterator[Run]:
    """Yields each run as it ends, but for any that met no board with all that was asked for.

    `pool` sets a run's effort, by any method. `groups` is a class to stay within.
    """
    check_type("a solver", solver, Solver)
    for name, number in {"runs": runs, "pool": pool, "cores": cores}.items():
        check_whole(name, number, 1)
    check_whole("a seed", seed, 0)
    if groups is None:
        whole = BoardClass.open(Size.parse(size or "4x4"), solver.alphabet).without(without)
    else:
        whole = BoardClass.parse(groups, size, solver.alphabet).without(without)
    demands = Demands.of(whole, holding, dice)
    climbing = Climbing(solver.lexicon.trie, whole, solver.scoring, method, pool, demands)
    return climbing.runs(runs, seed, cores)


@dataclass(frozen=True, eq=False)
class Climbing:
    """Annealing finds many different hills cheaply, and a pool climbs the best to their tops."""

    trie: Trie
    board_class: BoardClass
    scoring: Scoring
    method: str = METHODS[0]
    pool: int = POOL
    demands: Demands | None = None
    top: int = 1  # a run seeks so many best boards, and returns them
    keep: int = 1  # it returns so many of those that it happens to meet, if that is more

    @property
    def size(self) -> Size:
        return self.board_class.size

    def runs(self, count: int, seed: int | None, cores: int | None = None) -> Iterator[Run]:
        """Each run has its own random numbers, so the count of cores changes nothing."""
        if self.method not in METHODS:
            raise BoggleError(f"unknown method {self.method!r}; choose from {', '.join(METHODS)}")
        seeds = np.random.SeedSequence(seed).spawn(count)
        return filter(None, in_threads(self._run, map(np.random.default_rng, seeds), cores))

    def _run(self, rng: np.random.Generator) -> Run | None:
        history, met, met_scores, scored, best = [], [], [], 0, 0
        keep = max(self.top, self.keep)
        scorer, alphabet = (
            batch.scorer(self.trie, self.size, self.scoring),
            self.board_class.alphabet,
        )
        guide = self.demands.kernel(scorer, self.size) if self.demands else scorer
        for boards, scores in self._rounds(guide, rng):
            batch.check_scored(boards, scores, alphabet)
            scored += len(scores)
            if self.demands:
                # Those were merits, which are odd where all demands are met.
                merits = scores * (scores & 1)
                top = best_distinct(boards, merits, keep)
                boards = boards[top[merits[top] > 0]]
                scores = scorer.score_all(boards)
            best = max(best, int(scores.max(initial=0)))
            history.append((scored, best))
            top = best_distinct(boards, scores, keep)
            met.append(boards[top])
            met_scores.append(scores[top])
        boards, scores = np.concatenate(met), np.concatenate(met_scores)
        if not len(top := best_distinct(boards, scores, keep)):
            return None
        (board,) = batch.to_strings(boards[top[:1]], alphabet)
        return Run(
            board,
            str(Board.of(board, self.size, alphabet)),
            best,
            history,
            boards[top],
            scores[top],
        )

    def _rounds(self, scorer: Walker, rng: np.random.Generator) -> Rounds:
        allowed = np.array(self.board_class.letters, np.uint32)
        own = np.array([self.size.symmetries[0], *self.board_class.own_symmetries()], np.uint16)
        climber = kernels.load().Climber(scorer, allowed, own)
        moves, chances = self._moves()
        boards = kernels.load().canonical_forms(self.board_class.draw(self.pool, rng), own)
        scores = scorer.score_all(boards)
        yield boards.copy(), scores.copy()

        if self.method != "hill":
            steps = min(STEPS_PER_PAIR * self.size.cells**2, MOST_CELLS_WALKED // self.size.cells)
            temperatures = np.geomspace(HOT, COLD, steps) / self.size.cells
            for walk in range(ceil(self.pool * WALKS_PER_BOARD)):
                least = np.exp(-temperatures * rng.exponential(size=steps))
                tries = rng.choice(moves, steps, p=chances)
                met, met_scores = climber.anneal(boards[walk], tries, least)
                yield met, met_scores
                boards[walk], scores[walk] = met[met_scores.argmax()], met_scores.max()
        if self.method != "anneal":
            tried = rng.choice(moves, min(len(moves), MOST_TRIED), replace=False, p=chances)
            yield from _hill_climb(climber, boards, scores, tried, max(self.pool, self.top))

    def _moves(self) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
        """Every move as the kernel codes it, and its chance: frequent letters and swaps first."""
        letters = np.array(self.board_class.letters)
        allowed = letters[:, None] >> np.arange(MAX_LETTERS) & 1
        changes = np.argwhere(allowed)
        sharing = np.triu(letters[:, None] & letters, 1)
        swaps = np.argwhere(sharing) + np.array([0, MAX_LETTERS])
        counts = (letter_counts(self.trie) + 1)[changes[:, 1]]
        chances = np.concatenate([counts / counts.sum(), np.ones(len(swaps)) / max(len(swaps), 1)])
        return np.concatenate([changes, swaps]).astype(np.uint16), chances / chances.sum()


def _hill_climb(
    climber: Climber, boards: Boards, scores: Scores, moves: NDArray[np.uint16], pool: int
) -> Rounds:
    """Keeps the best boards so far, until no move from any of them gets into that pool.

    A board tries one slice of the moves in a round. Most are overtaken before the likely moves
    are used up, and never pay for the others.
    """
    slices = np.resize(moves, (SLICES, ceil(len(moves) / SLICES), 2))
    tried = np.zeros(len(boards), int)
    for _ in range(MOST_ROUNDS):
        if not (active := tried < SLICES).any():
            break
        new, new_scores = climber.try_moves(boards[active], slices[tried[active]])
        yield new, new_scores
        better = new_scores > (scores.min() if len(scores) == pool else -1)
        boards = np.concatenate([boards, new[better]])
        scores = np.concatenate([scores, new_scores[better]])
        tried = np.concatenate([tried + active, np.zeros(better.sum(), int)])
        kept = best_distinct(boards, scores, pool)
        boards, scores, tried = boards[kept], scores[kept], tried[kept]


def best_distinct(boards: Boards, scores: Scores, count: int) -> NDArray[np.intp]:
    """The places of the best different boards. Of equal scores, the earliest come first."""
    if count == 1 and len(scores):
        return np.array([scores.argmax()])
    distinct = np.sort(np.unique(batch.to_bytes(boards), return_index=True)[1])
    return distinct[np.argsort(-scores[distinct], kind="stable")[:count]]
