"""Points as the tree counts them: weighted, and small enough for a key and a lane."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from boggle.game.scoring import Scoring
from boggle.kernels.limits import INFINITE, POINT_CODES
from boggle.search.views import Weights

MAX_TARGET = INFINITE // 2  # so that few lanes saturate


@dataclass(frozen=True, eq=False)
class Units:
    target: int  # the threshold
    codes: NDArray[np.uint8]  # by a word's length and its path's side
    points: list[int]  # by code, rising


@lru_cache
def tree_units(scoring: Scoring, threshold: int, weights: Weights) -> Units:
    """Points are only ever rounded up, or cut to the target, so no board falls below it."""
    whole = threshold * weights.whole
    unit = -(-whole // MAX_TARGET)
    worth = -(-np.minimum(np.outer(scoring.points, weights.by_side), min(whole, 2**62)) // unit)
    points = sorted({0, *worth.ravel().tolist()})
    while len(points) > POINT_CODES:
        # The value that is nearest to the next one gives way to it.
        del points[min(range(1, len(points) - 1), key=lambda at: points[at + 1] / points[at])]
    codes = np.searchsorted(points, worth).astype(np.uint8)
    return Units(-(-whole // unit), codes, points + [0] * (POINT_CODES - len(points)))
