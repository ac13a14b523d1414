"""Classes of boards: a set of letters for each cell."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase as ALPHABET

import numpy as np

from boggle.errors import BoggleError
from boggle.game.batch import Boards
from boggle.game.grid import Size, SizeLike, Symmetry

ANY = (1 << len(ALPHABET)) - 1
MAX_CELLS = 25


def letter_set(group: str) -> int:
    """The bits of a group of letters, in which "." is any letter and "q" is the Qu tile."""
    if not re.fullmatch(r"[a-z]+|\.", group):
        raise BoggleError(f"{group!r} is not a group of the letters a to z, or '.' for any")
    if group == ".":
        return ANY
    return sum({1 << ALPHABET.index(letter) for letter in group})


def letters_of(bits: int) -> list[int]:
    return [letter for letter in range(bits.bit_length()) if bits >> letter & 1]


def group_text(bits: int) -> str:
    return "." if bits == ANY else "".join(ALPHABET[letter] for letter in letters_of(bits))


@dataclass(frozen=True)
class BoardClass:
    size: Size
    letters: tuple[int, ...]  # a bit set for each cell

    @classmethod
    def parse(cls, text: str, size: SizeLike | None = None) -> "BoardClass":
        """Reads a group of letters for each cell, row by row; "/" may end a row."""
        rows = [row.replace(",", " ").split() for row in text.lower().split("/") if row.strip()]
        groups = [group for row in rows for group in row]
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
        return cls(shape, tuple(map(letter_set, groups)))

    @classmethod
    def open(cls, size: Size) -> "BoardClass":
        """All boards of a size."""
        return cls(size, (ANY,) * size.cells)

    def __str__(self) -> str:
        return " ".join(map(group_text, self.letters))

    @property
    def fixed(self) -> list[int]:
        """The cells that have one letter."""
        return [cell for cell, bits in enumerate(self.letters) if bits.bit_count() == 1]

    def draw(self, count: int, rng: "np.random.Generator") -> Boards:
        """Random boards of the class."""
        columns = [rng.choice(letters_of(bits), count) for bits in self.letters]
        return np.array(columns, np.uint8).T.copy()

    def boards(self) -> Boards:
        """All of them, so only for a narrow class."""
        groups = [np.array(letters_of(bits), np.uint8) for bits in self.letters]
        return np.stack(np.meshgrid(*groups, indexing="ij"), axis=-1).reshape(-1, len(groups))

    def with_letters(self, cell: int, bits: int) -> "BoardClass":
        return BoardClass(self.size, (*self.letters[:cell], bits, *self.letters[cell + 1 :]))

    def with_fixed(self, letters: Mapping[int, int]) -> "BoardClass":
        """`letters` are by cell."""
        groups = (1 << letters[c] if c in letters else bits for c, bits in enumerate(self.letters))
        return BoardClass(self.size, tuple(groups))

    def image(self, symmetry: Symmetry) -> "BoardClass":
        return BoardClass(self.size, tuple(self.letters[cell] for cell in symmetry))

    def own_symmetries(self) -> list[Symmetry]:
        """Those that map the class to itself, other than the identity."""
        return [cells for cells in self.size.symmetries[1:] if self.image(cells) == self]
