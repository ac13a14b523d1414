"""Board geometry: neighbours, symmetries, halves and the order of cells, from rows and columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import isqrt

from boggle.errors import BoggleError
from boggle.kernels.limits import MAX_BOARD_CELLS

MAX_SIDE = isqrt(MAX_BOARD_CELLS)

# A cell that is decided earlier rules a path out sooner, so it pulls harder. Tuned on 4x4.
FIRST_PULL, PULL_DECAY, CORNER_PULL = 120, 0.855, 0.72

type Symmetry = tuple[int, ...]
"""A rotation or reflection, as the cells in its reading order."""


@dataclass(frozen=True)
class Half:
    """The cells on one side of a line through the middle of the board."""

    sides: tuple[int, ...]  # for each cell: 1 in the half, 0 on the line, -1 beyond it
    order: tuple[int, ...]  # in which to decide the cells, so that the half is settled early
    pulls: tuple[int, ...]  # how strongly each cell draws a path into the half; 0 outside it


@dataclass(frozen=True)
class Size:
    """A rectangle whose cells are numbered row by row from 0."""

    rows: int
    columns: int

    def __post_init__(self) -> None:
        if not (1 <= self.rows <= MAX_SIDE and 1 <= self.columns <= MAX_SIDE):
            raise BoggleError(f"size {self} is outside the limit of 1x1 to {MAX_SIDE}x{MAX_SIDE}")

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @classmethod
    def parse(cls, size: SizeLike) -> Size:
        """Reads ROWSxCOLUMNS, or two digits such as 34."""
        if isinstance(size, Size):
            return size
        text = str(size).strip().lower()
        match = re.fullmatch(r"(\d{1,6}) ?[x\u00d7] ?(\d{1,6})|(\d)(\d)", text)
        if not match:
            raise BoggleError(f"size {text!r} is not ROWSxCOLUMNS, such as 4x4")
        return cls(*(int(side) for side in match.groups() if side))

    @classmethod
    @cache
    def usual(cls, cells: int) -> Size | None:
        """The size that a count of cells stands for: a square, or one column more than rows."""
        rows = isqrt(cells)
        if rows and cells in (rows * rows, rows * (rows + 1)):
            return cls(rows, cells // rows)
        return None

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @cached_property
    def neighbors(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(
                r * self.columns + c
                for r in range(max(row - 1, 0), min(row + 2, self.rows))
                for c in range(max(column - 1, 0), min(column + 2, self.columns))
                if (r, c) != (row, column)
            )
            for row, column in self.places
        )

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        """The row and column of each cell, from 0."""
        return tuple(divmod(cell, self.columns) for cell in range(self.cells))

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The identity comes first."""
        grid = [range(start, start + self.columns) for start in range(0, self.cells, self.columns)]
        grids = [[list(row) for row in grid]]
        if self.rows == self.columns:
            grids.append([list(column) for column in zip(*grid, strict=True)])
        readings = (
            tuple(cell for row in rows[::down] for cell in row[::across])
            for rows in grids
            for down in (1, -1)
            for across in (1, -1)
        )
        return tuple(dict.fromkeys(readings))

    @cached_property
    def center(self) -> tuple[int, ...]:
        """The cells that are not on the border."""
        return tuple(cell for cell, near in enumerate(self.neighbors) if len(near) == 8)

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The cells, best connected first: deciding those lowers a bound the most."""

        def rank(cell: int) -> tuple[int, int]:
            near = self.neighbors[cell]
            return -len(near), -sum(len(self.neighbors[other]) for other in near)

        return tuple(sorted(range(self.cells), key=rank))

    @property
    def half_turn(self) -> Symmetry:
        return tuple(reversed(range(self.cells)))

    @cached_property
    def halves(self) -> tuple[Half, ...]:
        """The top, the left and, on a square, two diagonal halves; the best to search first."""
        up = [self.rows - 1 - 2 * row for row, _ in self.places]
        left = [self.columns - 1 - 2 * column for _, column in self.places]
        depths = [up, left] if self.rows <= self.columns else [left, up]
        if self.rows == self.columns:
            depths += [[a + sign * b for a, b in zip(up, left, strict=True)] for sign in (1, -1)]
        return tuple(self._half(depth) for depth in depths if any(depth))

    def _half(self, depth: list[int]) -> Half:
        """`depth` says how far into the half each cell lies."""
        corners = {0, self.columns - 1, self.cells - self.columns, self.cells - 1}

        def rank(cell: int) -> tuple[bool, bool, bool, int]:
            late = depth[cell] <= 0 if cell in corners else depth[cell] < 0
            return cell not in self.center, late, cell in corners, -depth[cell]

        order = tuple(sorted(self.order, key=rank))
        pulls = [0] * self.cells
        for place, cell in enumerate(cell for cell in order if cell not in self.center):
            pull = FIRST_PULL * PULL_DECAY**place * (CORNER_PULL if cell in corners else 1)
            pulls[cell] = round(pull) * (depth[cell] > 0)
        return Half(tuple((d > 0) - (d < 0) for d in depth), order, tuple(pulls))

    def first_image(self, tiles: Sequence[str]) -> tuple[str, ...]:
        """The alphabetically first of a board's rotations and reflections."""
        return min(tuple(tiles[cell] for cell in cells) for cells in self.symmetries)

    def canonical(self, board: str) -> str:
        """The same for a board of one letter a cell."""
        return "".join(self.first_image(board))


type SizeLike = Size | str | int
