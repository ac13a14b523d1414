"""Many boards of one size as an array: a row a board, and each letter's number in its alphabet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boggle import kernels
from boggle.errors import BoggleError, TooManyPathsError
from boggle.game.alphabet import ENGLISH, Alphabet, AlphabetLike
from boggle.game.grid import Size, SizeLike
from boggle.game.scoring import Scoring
from boggle.kernels.limits import MAX_CELLS

if TYPE_CHECKING:
    from boggle.kernels.typed import Walker


type Boards = NDArray[np.uint8]
type Scores = NDArray[np.int64]


def to_array(boards: Sequence[str], cells: int, alphabet: Alphabet = ENGLISH) -> Boards:
    """Takes boards of one lower-case letter a cell."""
    codes = alphabet.to_codes("".join(boards)).encode()
    return np.frombuffer(codes, np.uint8).reshape(-1, cells) - np.uint8(ord("a"))


def to_bytes(boards: Boards) -> NDArray[np.bytes_]:
    letters = np.ascontiguousarray(boards + np.uint8(ord("a")))
    return letters.view(f"S{boards.shape[1]}").ravel()


def to_strings(boards: Boards, alphabet: Alphabet = ENGLISH) -> list[str]:
    return alphabet.from_codes(b" ".join(to_bytes(boards).tolist()).decode()).split()


def checked(boards: ArrayLike, size: SizeLike | None, alphabet: Alphabet) -> tuple[Boards, Size]:
    """Takes integers shaped (boards, cells) or (boards, rows, columns)."""
    try:
        array = np.asarray(boards)
    except ValueError:
        raise BoggleError("the boards of an array must all have the same size") from None
    if array.dtype.kind not in "iu" or array.ndim not in (2, 3):
        raise BoggleError("boards must be integers, shaped (n, cells) or (n, rows, columns)")
    if array.size and not 0 <= array.min() <= array.max() < len(alphabet):
        letters = f"{alphabet.letters[0]} to {alphabet.letters[-1]}"
        raise BoggleError(f"boards must hold 0 to {len(alphabet) - 1} for the letters {letters}")
    if size is not None:
        shape: Size | None = Size.parse(size)
    else:
        shape = Size(*array.shape[1:]) if array.ndim == 3 else Size.usual(array.shape[1])
    if shape is None or array.shape[1:] not in ((shape.cells,), (shape.rows, shape.columns)):
        raise BoggleError(f"boards shaped {array.shape[1:]} are not {shape or 'a usual size'}")
    return np.ascontiguousarray(array, np.uint8).reshape(-1, shape.cells), shape


def check_scored(boards: Boards, scores: Scores, alphabet: Alphabet) -> None:
    """The kernels give a score below 0 where they gave up."""
    if scores.min(initial=0) < 0:
        raise TooManyPathsError(to_strings(boards[scores < 0], alphabet)[0])


def canonical_forms(boards: Boards, size: Size) -> Boards:
    return kernels.load().canonical_forms(boards, np.array(size.symmetries, np.uint16))


def canonicalize_all(
    boards: ArrayLike, size: SizeLike | None = None, alphabet: AlphabetLike = None
) -> Boards:
    """The canonical form of each board of an array, shaped (n, cells)."""
    return canonical_forms(*checked(boards, size, Alphabet.parse(alphabet)))


def neighbors(boards: Boards, letters: Sequence[int]) -> Boards:
    """Every board that a change to one of `letters`, or a swap, makes of one of these."""
    cells = boards.shape[1]
    changed = np.where(
        np.eye(cells, dtype=bool)[:, None],
        np.array(letters, np.uint8)[:, None],
        boards[:, None, None],
    )
    first, second = np.triu_indices(cells, 1)
    swaps = np.tile(np.arange(cells), (len(first), 1))
    swaps[np.arange(len(first)), first], swaps[np.arange(len(first)), second] = second, first
    return np.concatenate([changed.reshape(-1, cells), boards[:, swaps].reshape(-1, cells)])


def scorer(trie: NDArray[np.uint32], size: Size, scoring: Scoring) -> Walker:
    """The fastest scoring kernel for a size. Each thread needs its own."""
    kind = kernels.load().Scorer if size.cells <= MAX_CELLS else kernels.load().Finder
    return kind(trie, size.neighbors, scoring.points)
