"""Classes of boards: a set of letters for each cell."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

import numpy as np

from boggle.errors import BoggleError, check_type
from boggle.game.alphabet import ENGLISH, Alphabet, lowered
from boggle.game.batch import Boards
from boggle.game.grid import Size, SizeLike, Symmetry

MAX_CELLS = 25


def letter_set(group: str, alphabet: Alphabet) -> int:
    """The bits of a group of letters, in which "." is any letter."""
    if group == ".":
        return alphabet.any
    if stray := group.lstrip(alphabet.letters):
        raise BoggleError(f"{alphabet.not_a_tile(stray[0])}; a group is letters, or . for any")
    return sum({1 << alphabet.letters.index(letter) for letter in group})


def letters_left(without: str | None, alphabet: Alphabet) -> int:
    """The bits of all letters but some, which may be set apart by commas or spaces."""
    check_type("without", without, str, type(None))
    groups = lowered(without or "").replace(",", " ").split()
    left = alphabet.any & ~reduce(or_, (_cell_letters(group, alphabet) for group in groups), 0)
    if not left:
        raise BoggleError(f"without {without!r}, no letter is left")
    return left


def _cell_letters(group: str, alphabet: Alphabet) -> int:
    return letter_set("q" if group == "qu" and alphabet.qu else group, alphabet)


def letters_of(bits: int) -> list[int]:
    return [letter for letter in range(bits.bit_length()) if bits >> letter & 1]


def group_text(bits: int, alphabet: Alphabet) -> str:
    letters = "".join(alphabet.letters[letter] for letter in letters_of(bits))
    return "." if bits == alphabet.any else "uq" if letters == "qu" else letters


@dataclass(frozen=True)
class BoardClass:
    size: Size
    letters: tuple[int, ...]  # a bit set for each cell
    alphabet: Alphabet = field(default=ENGLISH, compare=False, repr=False)

    @classmethod
    def parse(
        cls, text: str, size: SizeLike | None = None, alphabet: Alphabet = ENGLISH
    ) -> BoardClass:
        """Reads a group of letters for each cell, row by row; "/" may end a row."""
        check_type("a class", text, str)
        rows = [row.replace(",", " ").split() for row in lowered(text).split("/") if row.strip()]
        groups = [*row for row in rows]
        if size is not None:
            shape: Size | None = Size.parse(size)
        elif len(rows) > 1 and len({len(row) for row in rows}) == 1:
            shape = Size(len(rows), len(rows[0]))
        else:
            shape = Size.usual(len(groups))
        if shape is None:
            raise BoggleError(f"{len(groups)} cells make no usual size; give --size ROWSxCOLUMNS")
        if shape.cells != len(groups):
            raise BoggleError(f"a {shape} class has {shape.cells} cells, not {len(groups)}")
        if shape.cells > MAX_CELLS:
            raise BoggleError(f"a class may have at most {MAX_CELLS} cells, not {shape.cells}")
        return cls(shape, tuple(_cell_letters(group, alphabet) for group in groups), alphabet)

    @classmethod
    def open(cls, size: Size, alphabet: Alphabet = ENGLISH) -> BoardClass:
        """All boards of a size."""
        return cls(size, (alphabet.any,) * size.cells, alphabet)

    def __str__(self) -> str:
        return " ".join(group_text(bits, self.alphabet) for bits in self.letters)

    def grid(self) -> str:
        """A line for each row."""
        groups, columns = str(self).split(), self.size.columns
        padded = [group.ljust(max(map(len, groups))) for group in groups]
        return "\n".join(
            " ".join(padded[at : at + columns]) for at in range(0, len(groups), columns)
        )

    @property
    def fixed(self) -> list[int]:
        """The cells that have one letter."""
        return [cell for cell, bits in enumerate(self.letters) if bits.bit_count() == 1]

    def draw(self, count: int, rng: np.random.Generator) -> Boards:
        """Random boards of the class."""
        columns = [rng.choice(letters_of(bits), count) for bits in self.letters]
        return np.array(columns, np.uint8).T.copy()

    def boards(self) -> Boards:
        """All of them, so only for a narrow class."""
        groups = [np.array(letters_of(bits), np.uint8) for bits in self.letters]
        return np.stack(np.meshgrid(*groups, indexing="ij"), axis=-1).reshape(-1, len(groups))

    def with_row(self, letters: Iterable[int]) -> BoardClass:
        """Another class of the same size and alphabet."""
        return BoardClass(self.size, tuple(letters), self.alphabet)

    def without(self, letters: str | None) -> BoardClass:
        left = letters_left(letters, self.alphabet)
        if not all(bits & left for bits in self.letters):
            raise BoggleError(f"without {letters!r}, a cell of the class has no letter left")
        return self.with_row(bits & left for bits in self.letters)

    def with_letters(self, cell: int, bits: int) -> BoardClass:
        return self.with_row((*self.letters[:cell], bits, *self.letters[cell + 1 :]))

    def with_fixed(self, letters: Mapping[int, int]) -> BoardClass:
        """`letters` are by cell."""
        groups = (1 << letters[c] if c in letters else bits for c, bits in enumerate(self.letters))
        return self.with_row(groups)

    def image(self, symmetry: Symmetry) -> BoardClass:
        return self.with_row(self.letters[cell] for cell in symmetry)

    def turned_to_fit(self, board: str) -> str:
        """The alphabetically first of a board's images that the class holds."""
        images = ("".join(board[cell] for cell in cells) for cells in self.size.symmetries)
        number = self.alphabet.letters.index
        return min(
            image
            for image in images
            if all(bits >> number(c) & 1 for bits, c in zip(self.letters, image, strict=True))
        )

    def own_symmetries(self) -> list[Symmetry]:
        """Those that map the class to itself, other than the identity."""
        return [cells for cells in self.size.symmetries[1:] if self.image(cells) == self]
