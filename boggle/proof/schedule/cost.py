"""Predicts the time that a class takes, from the scores of a few of its boards."""

import numpy as np
from numpy.typing import NDArray

from boggle.game import batch
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.kernels.limits import MAX_LETTERS
from boggle.proof.claim.partition import Classes
from boggle.words.lexicon import Trie, letter_counts

FILLS = 24
# seconds = BUILD * (1 + (mean score of the fills / (KNEE * threshold)) ** POWER), fitted to 4x4.
BUILD_SECONDS = 0.13
KNEE = 0.019
POWER = 3
SECONDS_GROWTH = 1.3  # for each further cell


class CostModel:
    """All its arithmetic is exact or correctly rounded, so every machine makes the same plan."""

    def __init__(self, trie: Trie, size: Size, scoring: Scoring, threshold: int) -> None:
        self._scorer = batch.scorer(trie, size, scoring)
        self._threshold = threshold
        self._build_seconds = round(BUILD_SECONDS * SECONDS_GROWTH ** (size.cells - 16), 4)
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
        scores: NDArray[np.int64] = self._scorer.score_all(boards).clip(0)
        return np.asarray(scores.reshape(FILLS, -1).sum(axis=0) / FILLS)

    def seconds(self, classes: Classes) -> NDArray[np.float64]:
        ratio = np.minimum(self.mean_scores(classes) / (KNEE * self._threshold), 30)
        search: NDArray[np.float64] = np.prod([ratio] * POWER, axis=0)
        return self._build_seconds * (1 + search)
