"""Searches for high-scoring boards, with no guarantee that they are the best."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boggle import batch, kernels
from boggle.batch import LETTERS, Boards, Scores
from boggle.errors import BoggleError, TooManyPathsError
from boggle.grid import Size
from boggle.parallel import in_threads
from boggle.scoring import Scoring
from boggle.words.lexicon import Trie

METHODS = ("hill", "anneal")
POOL = 250
SLICES = 8

Rounds = Iterator[tuple[Boards, Scores, int]]
"""Boards in canonical form, their scores, and how many were scored to find them."""


@dataclass(frozen=True)
class Run:
    """One search from random boards."""

    board: str  # the best, in canonical form
    score: int
    history: list[tuple[int, int]]  # boards scored so far, and the best score among them
    met: Boards
    met_scores: Scores


@dataclass(frozen=True, eq=False)
class Climbing:
    trie: Trie
    size: Size
    scoring: Scoring
    method: str = "hill"
    pool: int = POOL
    keep: int = 1  # how many of the best boards that a run meets it returns

    def runs(self, count: int, seed: int | None, cores: int | None = None) -> Iterator[Run]:
        """Each run has its own random numbers, so the count of cores changes nothing."""
        if self.method not in METHODS:
            raise BoggleError(f"unknown method {self.method!r}; choose from {', '.join(METHODS)}")
        return in_threads(self._run, np.random.default_rng(seed).spawn(count), cores)

    def _run(self, rng: np.random.Generator) -> Run:
        scorer = kernels.scorer(self.trie, self.size, self.scoring)
        history, met, met_scores, scored, best = [], [], [], 0, 0
        for boards, scores, count in self._hill_climb(scorer, rng):
            if scores.min(initial=0) < 0:
                raise TooManyPathsError(batch.to_strings(boards[scores < 0])[0])
            scored, best = scored + count, max(best, int(scores.max(initial=0)))
            history.append((scored, best))
            top = np.argsort(-scores, kind="stable")[: self.keep]
            met.append(boards[top])
            met_scores.append(scores[top])
        boards, scores = np.concatenate(met), np.concatenate(met_scores)
        top = np.argsort(-scores, kind="stable")[: self.keep]
        return Run(batch.to_strings(boards[top[:1]])[0], best, history, boards[top], scores[top])

    def _hill_climb(self, scorer: Any, rng: np.random.Generator) -> Rounds:
        size, pool = self.size, self.pool
        climber = kernels.load().Climber(scorer, batch.symmetry_table(size))
        moves = rng.permutation(all_moves(size))
        width = min(-(-len(moves) // SLICES), 1000)
        slices = np.resize(moves, (-(-len(moves) // width), width, 2))

        boards = batch.canonicalize_all(rng.integers(LETTERS, size=(pool, size.cells)), size)
        scores = scorer.score_all(boards)
        yield boards, scores, pool
        tried = np.zeros(pool, int)
        following = rng.integers(len(slices), size=pool)
        while (active := tried < len(slices)).any():
            new, new_scores = climber.try_moves(
                boards[active], slices[(following + tried)[active] % len(slices)]
            )
            yield new, new_scores, len(new)
            tried += active
            better = new_scores > (scores.min() if len(scores) == pool else -1)
            count = int(better.sum())
            boards = np.concatenate([boards, new[better]])
            scores = np.concatenate([scores, new_scores[better]])
            tried = np.concatenate([tried, np.zeros(count, int)])
            following = np.concatenate([following, rng.integers(len(slices), size=count)])
            _, distinct = np.unique(boards.view(f"V{size.cells}"), return_index=True)
            best = distinct[np.lexsort((distinct, -scores[distinct]))[:pool]]
            boards, scores, tried, following = (
                boards[best],
                scores[best],
                tried[best],
                following[best],
            )


def all_moves(size: Size) -> NDArray[np.uint16]:
    """Every change of a letter and every swap of two cells, as the kernel codes them."""
    changes = np.indices((size.cells, LETTERS)).reshape(2, -1).T
    swaps = np.transpose(np.triu_indices(size.cells, 1)) + np.array([0, LETTERS])
    return np.concatenate([changes, swaps]).astype(np.uint16)
