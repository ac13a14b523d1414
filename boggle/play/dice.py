"""Real sets of dice: rolling them, and the chance of a given board."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import factorial, isqrt, prod

import numpy as np
from numpy.typing import NDArray

from boggle.errors import BoggleError, check_type
from boggle.game.alphabet import Alphabet
from boggle.game.board import Board, BoardLike
from boggle.game.grid import Size, SizeLike

FACES = 6
_SPARE = "spare"

# From players' listings, which differ on one die of big_original and three of super_big.
SETS = {
    "classic": (
        "aaciot abilty abjmo[qu] acdemp acelrs adenvz ahmors bfiorx denosw dknotu eefhiy egintv "
        "egkluy ehinps elpstu gilruw"
    ),
    "new": (
        "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy distty eeghnw eeinsu ehrtvw "
        "eiosst elrtty himn[qu]u hlnnrz"
    ),
    "big_original": (
        "aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjk[qu]xz ccenst ceiilt ceilpt "
        "ceipst ddhnot dhhlor dhhlor dhlnor eiiitt emottt ensssu fiprsy gorrvw iprrry nootuw "
        "ooottu"
    ),
    "big_deluxe": (
        "aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjk[qu]xz ccnstw ceiilt ceilpt "
        "ceipst ddlnor dhhlor dhhnot dhlnor eiiitt emottt ensssu fiprsy gorrvw hiprry nootuw "
        "ooottu"
    ),
    "big_2012": (
        "aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy [an][er][he][in][qu][th] bbjkxz "
        "ccenst ceipst ddhnot dhhlor dhhnow dhlnor eiiitt eiilst eilpst emottt ensssu gorrvw "
        "iprsyy nootuw ooottu"
    ),
    "super_big": (
        "___eio aaafrs aaeeee aaeeoo aafirs abdeio adennn aeeeem aeegmu aegmnn aeilmn aeinou "
        "afirsy [an][er][he][in][qu][th] bbjkxz ccenst cddlnn ceiitt ceipst cfgnuy ddhnot dhhlor "
        "dhhnow dhlnor ehilrs eiilst eilpst emottt ensssu gorrvw hirstv hoprst iprsyy jk[qu]wxz "
        "nootuw ooottu"
    ),
    "german": (
        "aaeiot abilrt abjmo[qu] acdemp acelrs adenvz afiorx aimors denost eefhis egintv eglnuy "
        "ehinrs eilruw eknotu elpstu"
    ),
}
USUAL_SETS = {Size(4, 4): "new", Size(5, 5): "big_deluxe", Size(6, 6): "super_big"}


@dataclass(frozen=True)
class Dice:
    name: str
    faces: tuple[tuple[str, ...], ...]  # the tiles of each die

    @classmethod
    def named(cls, name: str | None = None, size: SizeLike | None = None) -> Dice:
        """Without a name, the smallest usual set that can fill `size`."""
        if name is None:
            cells = Size.parse(size or "4x4").cells
            fitting = (name for usual, name in USUAL_SETS.items() if usual.cells >= cells)
            name = next(fitting, "super_big")
        check_type("the name of a set of dice", name, str)
        if name not in SETS:
            raise BoggleError(f"unknown dice {name!r}; choose from {', '.join(SETS)}")
        return cls(name, tuple(Board.parse(f"{die}/").tiles for die in SETS[name].split()))

    @classmethod
    def usual(cls, size: SizeLike, alphabet: Alphabet) -> Dice:
        """The set that comes with a game of this size and language."""
        chosen = cls.named(None, size)
        is_german = chosen.size == Size(4, 4) and alphabet.name.startswith("german")
        return cls.named("german") if is_german else chosen

    @property
    def size(self) -> Size:
        return Size(isqrt(len(self.faces)), isqrt(len(self.faces)))

    @cached_property
    def tiles(self) -> list[str]:
        """Its distinct tiles. The letters a to z come first, whether it has them or not."""
        letters = Board.of("abcdefghijklmnopqrstuvwxyz", Size(1, 26)).tiles
        return [*letters, *sorted({*die for die in self.faces} - set(letters))]

    def roll(self, count: int, size: Size, rng: np.random.Generator) -> NDArray[np.uint8]:
        """A row for each board, of numbers in `tiles`. Too large a board takes several sets."""
        table = np.array([[self.tiles.index(tile) for tile in die] for die in self.faces], np.uint8)
        table = np.tile(table, (-(-size.cells // len(table)), 1))
        dice = rng.permuted(np.tile(np.arange(len(table)), (count, 1)), axis=1)[:, : size.cells]
        return np.ascontiguousarray(table[dice, rng.integers(FACES, size=dice.shape)])

    def odds(self, board: BoardLike) -> Fraction:
        """The chance that one shake gives just this board, this way up."""
        tiles = Board.parse(board).tiles
        if len(tiles) > len(self.faces):
            raise BoggleError(f"the set {self.name} has {len(self.faces)} dice, not {len(tiles)}")
        wanted = Counter(tiles)
        # The dice that do not fit on the board show a spare tile, which each has on one face.
        wanted[_SPARE] = len(self.faces) - len(tiles)
        dice = [Counter(die) + Counter([_SPARE]) for die in self.faces]
        ways = _ways(dice, +wanted) * prod(map(factorial, wanted.values()))
        return Fraction(ways, factorial(len(dice)) * FACES ** len(tiles))


def _ways(dice: list[Counter[str]], wanted: Counter[str]) -> int:
    """In how many ways the dice can show just the wanted tiles.

    It takes one die at a time, and counts the ways to each tally of the tiles shown so far. A
    tile that no later die has must be complete, which keeps the tallies few.
    """
    tiles = list(wanted)
    strides = np.cumprod([1, *(wanted[tile] + 1 for tile in tiles)])
    tallies, ways = np.zeros(1, np.int64), np.ones(1, object)
    dice = list(dice)
    while dice:
        offers = Counter(tile for die in dice for tile in die if tile in wanted)
        scarcity = [sorted(offers[tile] for tile in die if tile in wanted) for die in dice]
        die = dice.pop(scarcity.index(min(scarcity)))
        steps = []
        for tile, stride in zip(tiles, strides, strict=False):
            room = tallies // stride % (wanted[tile] + 1) < (wanted[tile] if die[tile] else 0)
            steps.append((tallies[room] + stride, ways[room] * die[tile]))
        tallies, which = np.unique(np.concatenate([t for t, _ in steps]), return_inverse=True)
        ways = np.zeros(len(tallies), object)
        np.add.at(ways, which, np.concatenate([w for _, w in steps]))
        for tile, stride in zip(tiles, strides, strict=False):
            later = offers[tile] - (tile in die)
            alive = tallies // stride % (wanted[tile] + 1) + later >= wanted[tile]
            tallies, ways = tallies[alive], ways[alive]
    return int(ways.sum())
