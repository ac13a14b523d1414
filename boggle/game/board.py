"""One board, and the ways in which people type one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from boggle.errors import BoggleError
from boggle.game.alphabet import ENGLISH, Alphabet, AlphabetLike, lowered
from boggle.game.grid import MAX_SIDE, Size, SizeLike
from boggle.kernels.limits import MAX_TILE_LETTERS

BLANK = ""
MAX_CHARACTERS = 50_000
HEADER = re.compile(r"\A\s*(\d{1,6})[ \t,x]+(\d{1,6})[ \t]*[\r\n]")

_BLANKS = "_.#"
_ROW_END = re.compile(r"[/\r\n]")
_GAP = re.compile(r"[\s,;|]+")
_LETTER = r"[^\W\d_]"
_TILE = rf"\[{_LETTER}{{1,{MAX_TILE_LETTERS}}}\]|{_LETTER}|[{_BLANKS}]"
_LAYOUT = re.compile(rf"[{_BLANKS}\[\]/;,|\s]")
_EMPTY_CELL = re.compile(r"[^\s,;][ \t]*[,;][ \t]*[,;][ \t,;]*[^\s,;]")

_Rows = list[list[str]]


class SizeError(BoggleError):
    """The cells do not come out at a size. `cause` leaves out the command line's advice."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause}; {advice}" if advice else cause)
        self.cause = cause


@dataclass(frozen=True)
class Board:
    size: Size
    tiles: tuple[str, ...]  # row by row: a letter, "qu", two or three letters, or BLANK
    alphabet: Alphabet = field(default=ENGLISH, compare=False, repr=False)

    @classmethod
    def of(cls, letters: str, size: Size, alphabet: Alphabet = ENGLISH) -> Board:
        """From one lower-case letter a cell."""
        return cls(size, tuple(map(alphabet.tile, letters)), alphabet)

    @classmethod
    def parse(
        cls, text: BoardLike, size: SizeLike | None = None, alphabet: AlphabetLike = None
    ) -> Board:
        """Reads a board in any of the spellings that `docs/solving.md` lists, or rows of tiles."""
        tiles = Alphabet.parse(alphabet)
        if isinstance(text, Board) and alphabet in (None, text.alphabet):
            return text if alphabet is None else replace(text, alphabet=tiles)
        if not isinstance(text, str):
            text = _as_text(text.rows if isinstance(text, Board) else text)
        if len(text) > MAX_CHARACTERS:
            raise BoggleError(f"a board has at most {MAX_SIDE}x{MAX_SIDE} cells; this is too long")
        text = lowered(text).removeprefix("\ufeff").replace('"', "")
        shape = None if size is None else Size.parse(size)
        if header := HEADER.match(text):
            stated = Size(*map(int, header.groups()))
            if shape not in (None, stated):
                raise BoggleError(f"the board's first line says {stated}, not {shape}")
            shape, text = stated, text[header.end() :]
        if stray := _LAYOUT.sub("", text).lstrip(tiles.letters):
            raise BoggleError(tiles.not_a_tile(stray[0]))
        if _EMPTY_CELL.search(text):
            raise BoggleError("the board has an empty cell; write _ for a blank")

        readings = _readings(text, tiles.qu)
        in_rows = len(readings[0]) > 1 or "/" in text
        fitting = [(fit, rows) for rows in readings if (fit := _fit(rows, shape, in_rows))]
        if not fitting:
            raise _misfit(readings[0], shape, in_rows)
        if len(fitting) > 1:
            raise SizeError(
                f"'qu' could be one cell ({fitting[0][0]}) or two ({fitting[1][0]})",
                "give --size, or write q for the Qu tile",
            )
        return cls(fitting[0][0], tuple(chain(*fitting[0][1])), tiles)

    def __str__(self) -> str:
        """Text that `parse` reads back, with rows marked only where the size needs it."""
        rows = ["".join(map(self._written, row)) for row in self.rows]
        if Size.usual(self.size.cells) == self.size:
            return "".join(rows)
        return "/".join(rows) + "/" * (len(rows) == 1)

    @property
    def rows(self) -> list[tuple[str, ...]]:
        width = self.size.columns
        return [self.tiles[start : start + width] for start in range(0, self.size.cells, width)]

    @property
    def letters(self) -> str | None:
        """A letter for each cell, q for Qu; None if there is a blank or a longer tile."""
        plain = all(tile and tile == self.alphabet.tile(tile[0]) for tile in self.tiles)
        return "".join(tile[0] for tile in self.tiles) if plain else None

    def canonical(self) -> Board:
        """The alphabetically first of its rotations and reflections."""
        return Board(self.size, self.size.first_image(self.tiles), self.alphabet)

    def images(self) -> set[tuple[str, ...]]:
        """The tiles of each distinct rotation and reflection."""
        return {tuple(self.tiles[cell] for cell in cells) for cells in self.size.symmetries}

    def grid(self) -> str:
        """Rows of tiles in capitals, as they look on the table."""
        shown = [[tile.capitalize() or "_" for tile in row] for row in self.rows]
        shown = [[tile if len(tile) < 3 else f"[{tile}]" for tile in row] for row in shown]
        width = max(2, *map(len, chain(*shown)))
        return "\n".join(" ".join(tile.ljust(width) for tile in row).rstrip() for row in shown)

    def _written(self, tile: str) -> str:
        if tile == BLANK:
            return "_"
        return tile[0] if tile == self.alphabet.tile(tile[0]) else f"[{tile}]"


type BoardLike = Board | str | Sequence[Sequence[str]]


def canonicalize(
    board: BoardLike, size: SizeLike | None = None, alphabet: AlphabetLike = None
) -> str:
    return str(Board.parse(board, size, alphabet).canonical())


def _as_text(rows: object) -> str:
    """Takes rows, each a string or a sequence of tiles."""
    if not isinstance(rows, list | tuple) or not all(
        isinstance(row, str | list | tuple) and all(isinstance(tile, str) for tile in row)
        for row in rows
    ):
        raise BoggleError(f"a board is text, a Board, or a list of rows; not {rows!r:.40}")
    bracketed = (
        row if isinstance(row, str) else "".join(f"[{t}]" if t.isalpha() else t or "_" for t in row)
        for row in rows
    )
    return "/".join(bracketed) + "/"


def _readings(text: str, qu: bool) -> list[_Rows]:
    """The rows of tiles that a text can mean: first with "qu" as one cell, then as two."""

    def tile(written: str) -> str:
        letters = written.strip("[]" + _BLANKS)
        return re.sub("qu?", "qu", letters) if qu else letters

    lines = [groups for line in _ROW_END.split(text) if (groups := _GAP.sub(" ", line).split())]
    if not lines:
        raise BoggleError("the board is empty")
    groups = list(chain(*lines))
    spaced = all(re.fullmatch(f"{_TILE}|{_LETTER}{{2}}", group) for group in groups)
    if len(lines) == 1 and "/" not in text:  # "ab cd" is two rows
        spaced &= min(map(len, groups)) == 1 or set(groups) == {"qu"}
    if spaced and len(groups) > len(lines):
        return [[[tile(group) for group in line] for line in lines]]

    if len(lines) > 2 and all(len(max(line, key=len)) <= 2 < len(line) for line in lines[1:]):
        raise BoggleError(
            "the first line is not spaced like the others; if it is a title, drop it, "
            "and write a tile of three letters as [ing]"
        )
    rows = groups if len(lines) == 1 else ["".join(line) for line in lines]
    if not all(re.fullmatch(f"(?:{_TILE})+", row) for row in rows):
        raise BoggleError("brackets hold one tile of two or three letters, such as [th]")
    patterns = [f"qu|{_TILE}" if qu else _TILE, _TILE]
    joined, apart = ([list(map(tile, re.findall(p, row))) for row in rows] for p in patterns)
    return [joined] if joined == apart else [joined, apart]


def _fit(rows: _Rows, size: Size | None, in_rows: bool) -> Size | None:
    cells = sum(map(len, rows))
    if not in_rows:
        size = size or Size.usual(cells)
        return size if size and size.cells == cells else None
    if len(set(map(len, rows))) > 1:
        return None
    if size and (size.rows, size.columns) != (len(rows), len(rows[0])):
        return None
    return Size(len(rows), len(rows[0]))


def _misfit(rows: _Rows, size: Size | None, in_rows: bool) -> SizeError:
    widths = list(map(len, rows))
    if not in_rows and size:
        return SizeError(f"a {size} board has {size.cells} cells, not {widths[0]}")
    if not in_rows:
        return SizeError(
            f"{widths[0]} cells make no usual size", "give --size, or end each row with /"
        )
    for number, width in enumerate(widths, 1):
        if width != widths[0]:
            return SizeError(f"row {number} has {width} cells, but row 1 has {widths[0]}")
    return SizeError(f"the board is {len(rows)}x{widths[0]}, not {size}")
