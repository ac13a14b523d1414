"""Predicts the time that a class takes, from the scores of a few of its boards."""

from functools import partial
from math import comb

import numpy as np
from numpy.typing import NDArray

from boggle.game import batch
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.kernels.limits import MAX_LETTERS
from boggle.proof.claim.partition import Classes
from boggle.system.parallel import in_threads
from boggle.words.lexicon import Trie, letter_counts

FILLS = 24
BOARDS_A_THREAD = 100_000
# seconds = BUILD * (1 + (mean score of the fills / (KNEE * threshold)) ** POWER), fitted to 4x4.
# Both are in points that triple with each letter, since it is long words that make a bound loose.
STEEP = Scoring.of(table={3 + extra: 3**extra for extra in range(8)})
BUILD_SECONDS = 0.11
KNEE = 0.0093
POWER = 3
MOST_RATIO = 27
# For each further cell, roughly, from the totals of 3x3 and 3x4:
BUILD_GROWTH = 1.1
KNEE_GROWTH = 0.86


class CostModel:
    """All its arithmetic is exact or correctly rounded, so every machine makes the same plan."""

    def __init__(self, trie: Trie, size: Size, scoring: Scoring, threshold: int) -> None:
        self._new_scorer = partial(batch.scorer, trie, size, STEEP)
        exchange_rate = _worth(STEEP, size) / max(_worth(scoring, size), 1)
        self._knee = round(KNEE * KNEE_GROWTH ** (size.cells - 16), 6) * threshold * exchange_rate
        self._build_seconds = round(BUILD_SECONDS * BUILD_GROWTH ** (size.cells - 16), 4)
        counts = letter_counts(trie)
        self._weights = 1 + 1000 * counts // counts.max()
        self._draws = np.random.PCG64(0).random_raw((size.cells, FILLS)) >> 32

    def mean_scores(self, classes: Classes) -> NDArray[np.float64]:
        """All classes get the same draws, which favour frequent letters."""
        fills = []
        for draws, column in zip(self._draws, classes.T, strict=True):
            groups, group_of = np.unique(column, return_inverse=True)
            weights = self._weights * (groups[:, None] >> np.arange(MAX_LETTERS) & 1)
            ends = weights.cumsum(axis=1)
            points = draws.astype(np.int64)[:, None] * ends[:, -1] >> 32
            fills.append((ends <= points[:, :, None]).sum(axis=2).astype(np.uint8)[:, group_of])
        boards = np.stack(fills, axis=2).reshape(-1, classes.shape[1])
        pieces = np.array_split(boards, 1 + len(boards) // BOARDS_A_THREAD)
        scored = in_threads(
            lambda piece: self._new_scorer().score_all(piece), pieces, len(pieces[:8])
        )
        scores = np.concatenate(list(scored)).clip(0)
        return np.asarray(scores.reshape(FILLS, -1).sum(axis=0) / FILLS)

    def seconds(self, classes: Classes) -> NDArray[np.float64]:
        ratio = np.minimum(self.mean_scores(classes) / self._knee, MOST_RATIO)
        search: NDArray[np.float64] = np.prod([ratio] * POWER, axis=0)
        return self._build_seconds * (1 + search)


def _worth(scoring: Scoring, size: Size) -> int:
    """The points of words whose lengths are spread as on a good board: binomially, from 3 up."""
    trials = size.cells // 2 + 2
    return sum(
        comb(trials, extra) * 3 ** (trials - extra) * scoring.points[3 + extra]
        for extra in range(trials + 1)
    )
