"""What a board must offer besides points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from boggle import kernels
from boggle.errors import BoggleError, check_type
from boggle.game import batch
from boggle.game.alphabet import Alphabet
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.kernels.limits import MAX_LENGTH, MAX_LETTERS
from boggle.play.dice import Dice
from boggle.search.classes import BoardClass
from boggle.words.lexicon import build_trie

if TYPE_CHECKING:
    from boggle.kernels import typed

type Words = str | Sequence[str] | None

MAX_HELD_TILES = MAX_LENGTH // 2  # even if each is Qu


@dataclass(frozen=True)
class Demands:
    alphabet: Alphabet
    words: tuple[str, ...] = ()  # that it must hold, as the trie writes them
    dice: Dice | None = None  # that must be able to show it

    @classmethod
    def of(cls, board_class: BoardClass, holding: Words, dice: str | None) -> Demands:
        check_type("holding", holding, str, list, tuple, type(None))
        size, alphabet = board_class.size, board_class.alphabet
        words = [holding] if isinstance(holding, str) else holding or []
        chosen = None if dice is None else Dice.named(dice)
        if chosen and len(chosen.faces) < size.cells:
            raise BoggleError(f"the set {dice} has {len(chosen.faces)} dice, not {size.cells}")
        return cls(alphabet, tuple(_encoded(word, size, alphabet) for word in words), chosen)

    def __bool__(self) -> bool:
        return bool(self.words or self.dice)

    def kernel(self, scorer: typed.Walker, size: Size) -> typed.Demands:
        """A board has a word just if it has each of its pieces, whose count says how near it is."""
        spans = ((word, start) for word in self.words for start in range(len(word)))
        pieces = {
            word[start:end] for word, start in spans for end in range(start + 1, len(word) + 1)
        }
        trie, _ = build_trie(
            "".join(f"{piece}\n" for piece in sorted(pieces)).encode(), self.alphabet
        )
        counter = batch.scorer(trie, size, Scoring.of(table="words", min_length=1))
        return kernels.load().Demands(
            scorer, counter if pieces else None, len(pieces), self._dice_with()
        )

    def _dice_with(self) -> list[int] | None:
        if self.dice is None:
            return None
        tiles = [*map(self.alphabet.tile, self.alphabet.letters), *[None] * MAX_LETTERS]
        dice = list(enumerate(self.dice.faces))
        return [sum(1 << at for at, die in dice if tile in die) for tile in tiles[:MAX_LETTERS]]


def _encoded(word: str, size: Size, alphabet: Alphabet) -> str:
    check_type("a word", word, str)
    if not (codes := alphabet.encode(alphabet.fold(word.strip()))):
        raise BoggleError(f"{word[:70]!r} cannot be spelt with the tiles {alphabet}")
    if len(codes) > min(size.cells, MAX_HELD_TILES):
        raise BoggleError(f"{word[:70]!r} takes {len(codes)} tiles, too many for a {size} board")
    return codes
