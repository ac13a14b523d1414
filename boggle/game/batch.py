"""Many boards of one size as an array: a row a board, and 0 to 25 for a to z."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boggle import kernels
from boggle.errors import BoggleError
from boggle.game.grid import Size, SizeLike
from boggle.game.scoring import Scoring
from boggle.kernels.limits import MAX_CELLS

if TYPE_CHECKING:
    from boggle.kernels.typed import Walker

LETTERS = 26

Boards = NDArray[np.uint8]
Scores = NDArray[np.int64]


def to_array(boards: Sequence[str], cells: int) -> Boards:
    """Takes boards of one lower-case letter a cell."""
    return np.frombuffer("".join(boards).encode(), np.uint8).reshape(-1, cells) - np.uint8(ord("a"))


def to_bytes(boards: Boards) -> NDArray[np.bytes_]:
    letters = np.ascontiguousarray(boards + np.uint8(ord("a")))
    return letters.view(f"S{boards.shape[1]}").ravel()


def to_strings(boards: Boards) -> list[str]:
    return list(map(bytes.decode, to_bytes(boards).tolist()))


def checked(boards: ArrayLike, size: SizeLike | None) -> tuple[Boards, Size]:
    """Takes integers shaped (boards, cells) or (boards, rows, columns)."""
    array = np.asarray(boards)
    if array.dtype.kind not in "iu" or array.ndim not in (2, 3):
        raise BoggleError("boards must be integers, shaped (n, cells) or (n, rows, columns)")
    if array.size and not 0 <= array.min() <= array.max() < LETTERS:
        raise BoggleError("boards must hold 0 to 25 for the letters a to z")
    if size is not None:
        shape: Size | None = Size.parse(size)
    else:
        shape = Size(*array.shape[1:]) if array.ndim == 3 else Size.usual(array.shape[1])
    if shape is None or array.shape[1:] not in ((shape.cells,), (shape.rows, shape.columns)):
        raise BoggleError(f"boards shaped {array.shape[1:]} are not {shape or 'a usual size'}")
    return np.ascontiguousarray(array, np.uint8).reshape(-1, shape.cells), shape


def canonical_forms(boards: Boards, size: Size) -> Boards:
    return kernels.load().canonical_forms(boards, np.array(size.symmetries, np.uint16))


def canonicalize_all(boards: ArrayLike, size: SizeLike | None = None) -> Boards:
    """The canonical form of each board of an array, shaped (n, cells)."""
    return canonical_forms(*checked(boards, size))


def neighbors(boards: Boards, letters: int) -> Boards:
    """Every board that a change to one of so many `letters`, or a swap, makes of one of these."""
    cells = boards.shape[1]
    changed = np.where(
        np.eye(cells, dtype=bool)[:, None],
        np.arange(letters, dtype=np.uint8)[:, None],
        boards[:, None, None],
    )
    first, second = np.triu_indices(cells, 1)
    swaps = np.tile(np.arange(cells), (len(first), 1))
    swaps[np.arange(len(first)), first], swaps[np.arange(len(first)), second] = second, first
    return np.concatenate([changed.reshape(-1, cells), boards[:, swaps].reshape(-1, cells)])


def scorer(trie: NDArray[np.uint32], size: Size, scoring: Scoring) -> "Walker":
    """The fastest scoring kernel for a size. Each thread needs its own."""
    kind = kernels.load().Scorer if size.cells <= MAX_CELLS else kernels.load().Finder
    return kind(trie, size.neighbors, scoring.points)
