"""Views: ways of weighing words, such that a board that reaches the threshold does so in one.

docs/method.md, under "Views", says why each step here is sound.
"""

from dataclasses import dataclass, replace
from functools import cache

from boggle.game.grid import Half, Size, Symmetry
from boggle.search.classes import BoardClass

LEAST_FREE_CELLS = 8  # a narrower class is searched faster once than twice by halves
MIX_AFTER = 3  # further fixed cells


@dataclass(frozen=True)
class Weights:
    by_side: tuple[int, int, int]  # for a path that leans away, neither way, and towards the view
    whole: int  # the weight that stands for a word's own points


EVEN = Weights((1, 1, 1), 1)
LEANING = Weights((0, 1, 2), 1)
MIXED = Weights((1, 2, 3), 2)  # the mean of the other two


@dataclass(frozen=True)
class View:
    order: tuple[int, ...]  # in which cells are decided
    leans: tuple[int, ...]  # by cell; a path leans by their sum, or else as its first leaning cell
    weights: Weights
    given: frozenset[int]  # the cells that the whole class fixes, which lean neither way
    symmetries: tuple[Symmetry, ...]  # those of the class that keep the leans

    def of_part(self, part: BoardClass) -> View:
        """A rich half passes with any other half, so deep down the other must count again."""
        deep = len(part.fixed) >= len(self.given) + MIX_AFTER
        return replace(self, weights=MIXED) if deep and self.weights == LEANING else self

    def moves(self) -> list[list[bool]]:
        """For cells a and b, whether a term may give way to one with its letter on b, not a."""
        return [
            [
                self.weights == EVEN or to in self.given or self.leans[to] > lean
                for to in range(len(self.leans))
            ]
            for lean in self.leans
        ]


def views_of(board_class: BoardClass) -> tuple[View, ...]:
    """Two halves; or one, where the other is its image; or the plain view."""
    size, given = board_class.size, frozenset(board_class.fixed)
    if size.cells - len(given) < LEAST_FREE_CELLS or not size.halves:
        return (plain_view(board_class, size.order),)
    return _half_views(size, given, tuple(board_class.own_symmetries()))


def plain_view(board_class: BoardClass, order: tuple[int, ...]) -> View:
    """Each word counts as it does in the game."""
    leans, symmetries = (0,) * len(order), tuple(board_class.own_symmetries())
    return View(order, leans, EVEN, frozenset(board_class.fixed), symmetries)


@cache
def _half_views(size: Size, given: frozenset[int], own: tuple[Symmetry, ...]) -> tuple[View, ...]:
    for half in size.halves:
        for swap in own:
            if _moved(half.sides, swap) == _negated(half.sides):
                return (_view(half, swap, given, own),)
    first = _view(size.halves[0], size.half_turn, given, own)
    order = tuple(size.half_turn[cell] for cell in first.order)
    return first, replace(first, order=order, leans=_negated(first.leans))


def _view(half: Half, swap: Symmetry, given: frozenset[int], own: tuple[Symmetry, ...]) -> View:
    """Leans towards a half, and just as much away from its image under `swap`."""
    keeping = tuple(cells for cells in own if _moved(half.sides, cells) == half.sides)
    pulls = [
        sum(pull)
        for pull in zip(*(_moved(half.pulls, s) for s in keeping), half.pulls, strict=True)
    ]
    leans = tuple(0 if c in given else pulls[c] - pulls[swap[c]] for c in range(len(pulls)))
    return View(half.order, leans, LEANING, given, keeping)


def _moved(values: tuple[int, ...], symmetry: Symmetry) -> tuple[int, ...]:
    return tuple(values[cell] for cell in symmetry)


def _negated(values: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(-value for value in values)
