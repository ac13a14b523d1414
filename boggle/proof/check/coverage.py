"""Counts the boards that a set of classes covers. It trusts nothing of how they were made."""

from collections import Counter
from math import prod

import numpy as np

from boggle.errors import BoggleError
from boggle.game.grid import Size
from boggle.proof.claim.partition import Classes


def count_covered(size: Size, classes: Classes) -> int:
    """The boards in the classes and their images. Raises BoggleError if any two overlap."""
    # If a cell's groups never overlap, two images are either equal or disjoint. Number them.
    numbers = np.zeros((len(size.symmetries), len(classes)), np.int64)
    for sources in zip(*size.symmetries, strict=True):
        options = np.unique(classes[:, list(set(sources))])
        if options.sum() != np.bitwise_or.reduce(options):
            raise BoggleError("the ledger has classes that overlap")
        numbers = numbers * len(options) + np.searchsorted(options, classes[:, sources].T)
    numbers.sort(axis=0)
    if len(np.unique(numbers[0])) < len(classes):
        raise BoggleError("the ledger holds a class together with its image")

    images = 1 + np.count_nonzero(np.diff(numbers, axis=0), axis=0)
    factors = Counter(map(tuple, np.column_stack([images, np.bitwise_count(classes)]).tolist()))
    return sum(prod(row) * count for row, count in factors.items())
