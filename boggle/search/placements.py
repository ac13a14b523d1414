"""The ways to lay a word on a class, which together hold just the boards that have the word."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from boggle.errors import BoggleError
from boggle.game.grid import Size, Symmetry
from boggle.search.classes import BoardClass

MAX_PATHS = 5_000_000  # 4x4 has at most 2.7 million of one length

type Paths = NDArray[np.uint8]
"""A row of cells for each path."""


def placements(board_class: BoardClass, codes: str) -> NDArray[np.uint32]:
    """A row for each path that fits, of the letter sets of the class with the word laid on it.

    Of paths that are images of each other within the class, there is just one.
    """
    bits = np.uint32(1) << (np.frombuffer(codes.encode(), np.uint8) - ord("a")).astype(np.uint32)
    paths = _paths(board_class.size, len(codes), tuple(board_class.own_symmetries()))
    letters = np.array(board_class.letters, np.uint32)
    if not (letters[:, None] & bits).all():
        paths = paths[(letters[paths] & bits).all(axis=1)]
    rows = np.tile(letters, (len(paths), 1))
    np.put_along_axis(rows, paths, bits, axis=1)
    return rows


@cache
def _paths(size: Size, length: int, symmetries: tuple[Symmetry, ...]) -> Paths:
    """Those that come first among their images, cell by cell."""
    if length == 1:
        paths = np.arange(size.cells, dtype=np.uint8)[:, None]
    else:
        shorter = _paths(size, length - 1, symmetries)
        touching = np.array([[c in near for c in range(size.cells)] for near in size.neighbors])
        onward = touching[shorter[:, -1]]
        np.put_along_axis(onward, shorter, False, axis=1)
        if onward.sum() > MAX_PATHS:
            raise BoggleError(
                f"a word of {length} tiles or more lies on {size} in too many ways for an exact "
                "search; `boggle climb` looks for good boards"
            )
        before, cells = np.nonzero(onward)
        paths = np.column_stack([shorter[before], cells.astype(np.uint8)])
    for symmetry in symmetries:
        images = np.array(symmetry, np.uint8)[paths]
        paths = paths[(paths + 1).view(f"S{length}")[:, 0] <= (images + 1).view(f"S{length}")[:, 0]]
    return paths
