"""Questions about one class of boards: its bounds, its words, and its best boards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from boggle import kernels
from boggle.errors import BoggleError, check_type, check_whole
from boggle.game.grid import Size, SizeLike
from boggle.play.solver import Solver
from boggle.search.classes import BoardClass
from boggle.search.demands import Demands, Words
from boggle.search.engine import DEFAULT_MEMORY_MB
from boggle.search.query import Query

if TYPE_CHECKING:
    from boggle.kernels.typed import ClassWalker

MAX_TERMS = 10_000_000
# The orderly bound depends on the order of cells. Published 3x3 figures use this one.
PUBLISHED_ORDERS = {Size(3, 3): (4, 5, 3, 1, 7, 0, 2, 6, 8)}


class ClassSolver:
    """A class such as "lnrsy aeiou . t", with a solver's words and scoring."""

    def __init__(
        self, solver: Solver, groups: str | None = None, size: SizeLike | None = None
    ) -> None:
        """Without `groups`, it is all boards of a size."""
        check_type("a solver", solver, Solver)
        self._solver = solver
        if groups is None:
            size = Size.parse(size or "4x4")
            groups = ". " * size.cells
        self.board_class = BoardClass.parse(groups, size, solver.alphabet)

    def search(
        self,
        min_score: int | None = None,
        memory_mb: int = DEFAULT_MEMORY_MB,
        *,
        top: int | None = None,
        without: str | None = None,
        holding: Words = None,
        holding_length: int | None = None,
        dice: str | None = None,
        views: bool = True,
    ) -> dict[str, int]:
        """Its boards with `min_score` or more, or its `top` boards with their ties; best first.

        Without `views` it is slower, and serves as a second route to the same boards.
        """
        numbers = {"min_score": min_score, "top": top, "holding_length": holding_length}
        for name, number in (numbers | {"memory_mb": memory_mb}).items():
            check_whole(name, number, 1)
        if (min_score is None) == (top is None):
            raise BoggleError("give either a least score (--min-score) or a count (--top)")
        whole = self.board_class.without(without)
        demands = Demands.of(whole, holding, dice)
        return Query(
            self._solver, whole, demands, holding_length, min_score or 1, top, memory_mb, views
        ).run()

    def words(self) -> list[str]:
        """Each word that is on at least one of its boards, by alphabet."""
        return [self._solver.alphabet.decode(codes.decode()) for codes, _, _ in self._held_words()]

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

    def _walker(self) -> ClassWalker:
        size, letters = self.board_class.size, self.board_class.letters
        trie, points = self._solver.lexicon.trie, self._solver.scoring.points
        return kernels.load().ClassWalker(trie, size.neighbors, points, letters)
