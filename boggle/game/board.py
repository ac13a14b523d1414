"""One board, and the ways in which people type one."""

import re
from dataclasses import dataclass
from itertools import chain

from boggle.errors import BoggleError
from boggle.game.grid import MAX_SIDE, Size, SizeLike

BLANK = ""
MAX_CHARACTERS = 50_000

_BLANKS = "_.#"
_HEADER = re.compile(r"\A\s*(\d{1,6})[ \t,x]+(\d{1,6})[ \t]*[\r\n]")
_ROW_END = re.compile(r"[/\r\n]")
_GAP = re.compile(r"[\s,;|]+")
_TILE = rf"\[[a-z]{{1,2}}\]|[a-z{_BLANKS}]"
_STRAY = re.compile(rf"[^a-z{_BLANKS}\[\]/;,|\s]")

_Rows = list[list[str]]


@dataclass(frozen=True)
class Board:
    size: Size
    tiles: tuple[str, ...]  # row by row: a letter, "qu", two letters, or BLANK

    @classmethod
    def of(cls, letters: str, size: Size) -> "Board":
        """From one lower-case letter a cell."""
        return cls(size, tuple(["qu" if letter == "q" else letter for letter in letters]))

    @classmethod
    def parse(cls, text: "BoardLike", size: SizeLike | None = None) -> "Board":
        """Reads a board in any of the spellings that `docs/solving.md` lists."""
        if isinstance(text, Board):
            return text
        if len(text) > MAX_CHARACTERS:
            raise BoggleError(f"a board has at most {MAX_SIDE}x{MAX_SIDE} cells; this is too long")
        text = text.lower().removeprefix("\ufeff")
        shape = None if size is None else Size.parse(size)
        if header := _HEADER.match(text):
            stated = Size(*map(int, header.groups()))
            if shape not in (None, stated):
                raise BoggleError(f"the board's first line says {stated}, not {shape}")
            shape, text = stated, text[header.end() :]
        if stray := _STRAY.search(text):
            raise BoggleError(f"{stray.group()!r} is not a tile: use a to z, and _ for a blank")

        readings = _readings(text)
        in_rows = len(readings[0]) > 1 or "/" in text
        boards = [board for rows in readings if (board := _fit(rows, shape, in_rows))]
        if not boards:
            raise BoggleError(_misfit(readings[0], shape, in_rows))
        if len(boards) > 1:
            raise BoggleError(
                f"'qu' could be one cell ({boards[0].size}) or two ({boards[1].size}); "
                "give --size, or write q for the Qu tile"
            )
        return boards[0]

    def __str__(self) -> str:
        """Text that `parse` reads back, with rows marked only where the size needs it."""
        rows = ["".join(map(_written, row)) for row in self.rows]
        if Size.usual(self.size.cells) == self.size:
            return "".join(rows)
        return "/".join(rows) + "/" * (len(rows) == 1)

    @property
    def rows(self) -> list[tuple[str, ...]]:
        width = self.size.columns
        return [self.tiles[start : start + width] for start in range(0, self.size.cells, width)]

    @property
    def letters(self) -> str | None:
        """A letter for each cell, q for Qu; None if there is a blank or a two-letter tile."""
        plain = all(len(tile) == 1 or tile == "qu" for tile in self.tiles)
        return "".join(tile[0] for tile in self.tiles) if plain else None

    def canonical(self) -> "Board":
        """The alphabetically first of its rotations and reflections."""
        return Board(self.size, self.size.first_image(self.tiles))

    def grid(self) -> str:
        """Rows of tiles in capitals, as they look on the table."""
        return "\n".join(
            " ".join(f"{tile.capitalize() or '_':2}" for tile in row).rstrip() for row in self.rows
        )


BoardLike = Board | str


def canonicalize(board: BoardLike, size: SizeLike | None = None) -> str:
    return str(Board.parse(board, size).canonical())


def _written(tile: str) -> str:
    return {BLANK: "_", "qu": "q"}.get(tile, tile if len(tile) == 1 else f"[{tile}]")


def _tile(written: str) -> str:
    return re.sub("qu?", "qu", written.strip("[]" + _BLANKS))


def _readings(text: str) -> list[_Rows]:
    """The rows of tiles that a text can mean: first with "qu" as one cell, then as two."""
    lines = [groups for line in _ROW_END.split(text) if (groups := _GAP.sub(" ", line).split())]
    if not lines:
        raise BoggleError("the board is empty")
    groups = list(chain(*lines))
    spaced = all(re.fullmatch(f"{_TILE}|[a-z]{{2}}", group) for group in groups)
    if len(lines) == 1 and "/" not in text:  # "ab cd" is two rows
        spaced &= min(map(len, groups)) == 1 or set(groups) == {"qu"}
    if spaced and len(groups) > len(lines):
        return [[[_tile(group) for group in line] for line in lines]]

    if len(lines) > 2 and all(len(max(line, key=len)) <= 2 < len(line) for line in lines[1:]):
        raise BoggleError("the first line is not spaced like the others; if it is a title, drop it")
    rows = groups if len(lines) == 1 else ["".join(line) for line in lines]
    if not all(re.fullmatch(f"(?:{_TILE})+", row) for row in rows):
        raise BoggleError("brackets hold one tile of two letters, such as [th]")
    patterns = [f"qu|{_TILE}", _TILE]
    joined, apart = ([list(map(_tile, re.findall(p, row))) for row in rows] for p in patterns)
    return [joined] if joined == apart else [joined, apart]


def _fit(rows: _Rows, size: Size | None, in_rows: bool) -> Board | None:
    tiles = tuple(chain(*rows))
    if not in_rows:
        size = size or Size.usual(len(tiles))
        return Board(size, tiles) if size and size.cells == len(tiles) else None
    if len(set(map(len, rows))) > 1:
        return None
    if size and (size.rows, size.columns) != (len(rows), len(rows[0])):
        return None
    return Board(Size(len(rows), len(rows[0])), tiles)


def _misfit(rows: _Rows, size: Size | None, in_rows: bool) -> str:
    widths = list(map(len, rows))
    if not in_rows and size:
        return f"a {size} board has {size.cells} cells, not {widths[0]}"
    if not in_rows:
        return f"{widths[0]} cells make no usual size; give --size, or end each row with /"
    for number, width in enumerate(widths, 1):
        if width != widths[0]:
            return f"row {number} has {width} cells, but row 1 has {widths[0]}"
    return f"the board is {len(rows)}x{widths[0]}, not {size}"
