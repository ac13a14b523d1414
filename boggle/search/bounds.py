"""Questions about one class of boards: its bounds, its words, and its best boards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from boggle import kernels
from boggle.errors import BoggleError
from boggle.game.grid import Size, SizeLike
from boggle.game.scoring import ranked
from boggle.play.solver import Solver
from boggle.search.classes import BoardClass
from boggle.search.engine import DEFAULT_MEMORY_MB, Engine
from boggle.words.folding import from_tiles

if TYPE_CHECKING:
    from boggle.kernels.typed import ClassWalker

MAX_TERMS = 10_000_000
# The orderly bound depends on the order of cells. Published 3x3 figures use this one.
PUBLISHED_ORDERS = {Size(3, 3): (4, 5, 3, 1, 7, 0, 2, 6, 8)}


class ClassSolver:
    """A class such as "lnrsy aeiou . t", with a solver's words and scoring."""

    def __init__(self, solver: Solver, groups: str, size: SizeLike | None = None) -> None:
        self._solver = solver
        self.board_class = BoardClass.parse(groups, size)

    def search(
        self, min_score: int, memory_mb: int = DEFAULT_MEMORY_MB, *, views: bool = True
    ) -> dict[str, int]:
        """All its boards with that score or more, in canonical form, best first.

        Without `views` it is slower, and serves as a second route to the same boards.
        """
        trie, size = self._solver.lexicon.trie, self.board_class.size
        order = None if views else size.order
        engine = Engine(trie, size, self._solver.scoring, min_score, memory_mb, order)
        return dict(ranked(engine.search(self.board_class).boards))

    def words(self) -> list[str]:
        """Each word that is on at least one of its boards, by alphabet."""
        return [from_tiles(tiles.decode()) for tiles, _, _ in self._held_words()]

    def sum_union(self) -> int:
        """The points of all those words together."""
        return sum(points for _, points, _ in self._held_words())

    def max_no_mark(self) -> int | None:
        """Lets each path choose its best letters, and a word count once for each path.

        None if the class is too wide: over two billion steps.
        """
        return self._walker().max_no_mark()

    def orderly(self, order: Sequence[int] | None = None) -> int | None:
        """The bound of the orderly tree, with cells in `order` and each word's equal terms once.

        None if the class is too wide: over MAX_TERMS terms.
        """
        size = self.board_class.size
        cells, order = size.cells, list(order or PUBLISHED_ORDERS.get(size, size.order))
        if sorted(order) != list(range(cells)):
            raise BoggleError(f"an order names each cell from 0 to {cells - 1} once")
        terms = np.empty((MAX_TERMS, cells), np.uint8)
        if (words := self._walker().words(terms)) is None:
            return None
        if not words:
            return 0
        _, points, ends = zip(*words, strict=True)
        word = np.repeat(np.arange(len(words)), np.diff([0, *ends]))
        terms = np.ascontiguousarray(terms[: len(word), order])
        ranks = np.argsort(terms.view(f"S{cells}").ravel(), kind="stable")
        terms, word = terms[ranks], word[ranks]

        # Where each term first differs from the one before; -1 for the first.
        differs = np.column_stack([terms[1:] != terms[:-1], np.ones(len(word) - 1, bool)])
        parting = np.concatenate([[-1], differs.argmax(axis=1)])
        repeated = (parting == cells) & (np.diff(word, prepend=-1) == 0)
        heads = np.flatnonzero(parting < cells)
        bounds = np.add.reduceat(np.array(points)[word] * ~repeated, heads)
        # From the last cell up: terms that leave a cell alone add to those of its best letter.
        for level in reversed(range(cells)):
            alone = terms[heads, level] == 0
            starts = np.flatnonzero(parting[heads] < level)
            best = np.maximum.reduceat(bounds * ~alone, starts)
            bounds, heads = np.add.reduceat(bounds * alone, starts) + best, heads[starts]
        return int(bounds[0])

    def _held_words(self) -> list[tuple[bytes, int, int]]:
        words = self._walker().words()
        if words is None:
            raise BoggleError("this class is over the limit of two billion steps")
        return words

    def _walker(self) -> "ClassWalker":
        size, letters = self.board_class.size, self.board_class.letters
        trie, points = self._solver.lexicon.trie, self._solver.scoring.points
        return kernels.load().ClassWalker(trie, size.neighbors, points, letters)
