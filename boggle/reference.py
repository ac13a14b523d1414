"""A slow, plain solver that verification and the tests trust.

It stands apart on purpose, and imports nothing from this package.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence


class ReferenceSolver:
    def __init__(self, words: Iterable[str], points: Mapping[int, int], qu: bool = True) -> None:
        """`words` are spelt out, with qu; `points` are what a word scores from each length on.

        `qu` says whether a tile q stands for qu.
        """
        self._qu = qu
        self._words = sorted(words)
        self._points = points

    def words_on(self, board: Sequence[str], columns: int) -> set[str]:
        """`board` is tiles row by row, in which "" is a blank."""
        tiles = {divmod(cell, columns): tile for cell, tile in enumerate(board) if tile}
        found = set()

        def visit(row: int, column: int, prefix: str) -> None:
            tile = tiles.pop((row, column))
            prefix += "qu" if tile == "q" and self._qu else tile
            place = bisect_left(self._words, prefix)
            if place < len(self._words) and self._words[place].startswith(prefix):
                if self._words[place] == prefix and self.points(prefix):
                    found.add(prefix)
                for r in (row - 1, row, row + 1):
                    for c in (column - 1, column, column + 1):
                        if (r, c) in tiles:
                            visit(r, c, prefix)
            tiles[row, column] = tile

        for row, column in list(tiles):
            visit(row, column, "")
        return found

    def points(self, word: str) -> int:
        lengths = [length for length in self._points if length <= len(word)]
        return self._points[max(lengths)] if lengths else 0

    def score(self, board: Sequence[str], columns: int) -> int:
        return sum(map(self.points, self.words_on(board, columns)))
