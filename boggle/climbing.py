"""Searches for high-scoring boards, with no guarantee that they are the best."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boggle import batch, kernels
from boggle.batch import LETTERS, Boards, Scores
from boggle.errors import TooManyPathsError
from boggle.grid import Size

POOL = 250
SLICES = 8


@dataclass
class Run:
    """One search from random boards."""

    board: str = ""  # the best, in canonical form
    score: int = -1
    history: list[tuple[int, int]] = field(default_factory=list)  # (boards scored, best score)

    def note(self, boards: Boards, scores: Scores, scored: int) -> None:
        if scores.min(initial=0) < 0:
            raise TooManyPathsError(batch.to_strings(boards[scores < 0])[0])
        if scores.max(initial=-1) > self.score:
            self.score = int(scores.max())
            self.board = min(batch.to_strings(boards[scores == self.score]))
        self.history.append((scored + (self.history[-1][0] if self.history else 0), self.score))


def all_moves(size: Size) -> NDArray[np.uint16]:
    """Every change of a letter and every swap of two cells, as the kernel codes them."""
    changes = np.indices((size.cells, LETTERS)).reshape(2, -1).T
    swaps = np.transpose(np.triu_indices(size.cells, 1)) + np.array([0, LETTERS])
    return np.concatenate([changes, swaps]).astype(np.uint16)


def hill_climb(
    scorer: Any, size: Size, rng: np.random.Generator, pool: int = POOL, SLICES=8
) -> Iterator[tuple[Boards, Scores]]:
    """Yields the new boards of each round, until no move improves the `pool` best boards.

    A board tries only a slice of its moves in a round. Most are overtaken before their next.
    """
    climber = kernels.load().Climber(scorer, batch.symmetry_table(size))
    moves = rng.permutation(all_moves(size))
    width = min(-(-len(moves) // SLICES), 1000)
    slices = np.resize(moves, (-(-len(moves) // width), width, 2))

    boards = batch.canonicalize_all(rng.integers(LETTERS, size=(pool, size.cells)), size)
    scores = scorer.score_all(boards)
    yield boards, scores
    tried = np.zeros(pool, int)
    following = rng.integers(len(slices), size=pool)
    while (active := tried < len(slices)).any():
        new, new_scores = climber.try_moves(
            boards[active], slices[(following + tried)[active] % len(slices)]
        )
        yield new, new_scores
        tried += active
        better = new_scores > (scores.min() if len(scores) == pool else -1)
        count = int(better.sum())
        boards = np.concatenate([boards, new[better]])
        scores = np.concatenate([scores, new_scores[better]])
        tried = np.concatenate([tried, np.zeros(count, int)])
        following = np.concatenate([following, rng.integers(len(slices), size=count)])
        _, distinct = np.unique(boards.view(f"V{size.cells}"), return_index=True)
        best = distinct[np.lexsort((distinct, -scores[distinct]))[:pool]]
        boards, scores, tried, following = boards[best], scores[best], tried[best], following[best]
