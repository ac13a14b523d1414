"""Which tiles there are, and how written letters become tiles."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from string import ascii_lowercase

from boggle.errors import BoggleError, check_type
from boggle.kernels.limits import MAX_LETTERS

PRESETS = {
    "english": "a-z, qu",
    "german": "a-z, qu, ä=ae, ö=oe, ü=ue",
    "french": "a-z",
    "italian": "a-z, qu",
    "dutch": "a-z",
    "spanish": "a-z ñ, qu",
    "swedish": "a-z åäö, æ=ä, ø=ö",
    "finnish": "a-z åäö, æ=ä, ø=ö",
    "danish": "a-z æøå, ä=æ, ö=ø",
    "norwegian": "a-z æøå, ä=æ, ö=ø",
}
LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "ς": "σ"}
"""Letters that Unicode does not take apart, for an alphabet that has no tile for them."""

_CODES = "".join(chr(ord("a") + code) for code in range(MAX_LETTERS))


@dataclass(frozen=True)
class Alphabet:
    """Two are equal if they have the same tiles."""

    letters: str  # one for each tile, in Unicode's order; a letter's place is its number
    qu: bool  # whether the tile q stands for qu
    name: str = field(default="", compare=False)
    spellings: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # of other letters

    @classmethod
    def parse(cls, alphabet: AlphabetLike) -> Alphabet:
        """Reads a preset, letters and rules, as docs/wordlists.md describes them."""
        if isinstance(alphabet, Alphabet):
            return alphabet
        check_type("an alphabet", alphabet, str, type(None))
        return _parse(" ".join(lowered("english" if alphabet is None else alphabet).split()))

    def __len__(self) -> int:
        return len(self.letters)

    def __str__(self) -> str:
        """Its tiles, in a form that `parse` reads."""
        return self.letters.replace(ascii_lowercase, "a-z ").strip() + ", qu" * self.qu

    @property
    def any(self) -> int:
        """A bit for each letter."""
        return (1 << len(self)) - 1

    @property
    def double_letter(self) -> int:
        """The number of the letter that counts as two, or -1."""
        return self.letters.index("q") if self.qu else -1

    def fold(self, written: str) -> str:
        """How a word is played. A letter that the alphabet has no way to play stays as it is."""
        return "".join(map(self._fold_letter, lowered(written)))

    def tile(self, letter: str) -> str:
        return "qu" if self.qu and letter == "q" else letter

    def encode(self, played: str) -> str | None:
        """A word as the trie writes it, from "a" on for each tile; None if it cannot be played."""
        if self.qu and played.count("q") != played.count("qu"):
            return None
        tiles = played.replace("qu", "q") if self.qu else played
        return self.to_codes(tiles) if self._letter_set.issuperset(tiles) else None

    def decode(self, codes: str) -> str:
        letters = self.from_codes(codes)
        return letters.replace("q", "qu") if self.qu else letters

    def to_codes(self, letters: str) -> str:
        return letters if self._is_its_codes else letters.translate(self._to_codes)

    def from_codes(self, codes: str) -> str:
        return codes if self._is_its_codes else codes.translate(self._from_codes)

    def not_a_tile(self, character: str) -> str:
        """Says what to write instead."""
        played = self.fold(character)
        if played != character and self._letter_set.issuperset(played):
            return f"{character!r} is not a tile here: words spell it {played!r} on the board"
        tiles = self.letters.replace(ascii_lowercase, "a to z, ").rstrip(", ")
        return f"{character!r} is not a tile: the tiles are {tiles}"

    def _fold_letter(self, letter: str) -> str:
        if letter in self._letter_set:
            return letter
        if (spelt := dict(self.spellings).get(letter)) is not None:
            return spelt
        parts = unicodedata.normalize("NFKD", LIGATURES.get(letter, letter))
        return "".join(part for part in parts if not unicodedata.combining(part))

    @cached_property
    def _letter_set(self) -> frozenset[str]:
        return frozenset(self.letters)

    @cached_property
    def _is_its_codes(self) -> bool:
        return _CODES.startswith(self.letters)

    @cached_property
    def _to_codes(self) -> dict[int, int]:
        return str.maketrans(self.letters, _CODES[: len(self)])

    @cached_property
    def _from_codes(self) -> dict[int, int]:
        return str.maketrans(_CODES[: len(self)], self.letters)


type AlphabetLike = Alphabet | str | None


def lowered(text: str) -> str:
    """Lower case, with each accent joined to its letter."""
    return unicodedata.normalize("NFC", text.lower())


def presets_for(letters: set[str]) -> list[str]:
    """Those that have a tile or a spelling of their own for the most of these letters."""
    presets = {name: Alphabet.parse(name) for name in PRESETS}
    # A rule such as ä=æ only takes in a neighbour's letter; one such as ä=ae is the language's own.
    own = {n: {*a.letters, *(w for w, p in a.spellings if p.isascii())} for n, a in presets.items()}
    fits = {name: len(letters & own[name]) for name in PRESETS}
    return [name for name, fit in fits.items() if fit == max(fits.values()) > 0]


@lru_cache
def _parse(text: str) -> Alphabet:
    letters, spellings, qu = set[str](), dict[str, str](), False
    items = re.split(r"[\s,;]+", re.sub(r" ?= ?", "=", text).strip(" ,;"))
    if items[0] in PRESETS:
        items[:1] = re.split(r"[\s,]+", PRESETS[items[0]])
    for item in items:
        written, is_rule, played = item.partition("=")
        if is_rule and len(written) == 1:
            spellings[written] = played
            letters.discard(written)
        elif item in ("q", "qu"):
            letters.add("q")
            qu = item == "qu"
        else:
            letters.update(_letters_in(item))
    if not 2 <= len(letters) <= MAX_LETTERS:
        raise BoggleError(
            f"an alphabet has 2 to {MAX_LETTERS} tiles, not {len(letters)}; leave the rarest "
            "letters out, or play them as others with rules such as é=e"
        )
    if strays := set("".join(spellings.values())) - letters:
        raise BoggleError(f"the alphabet plays a letter as {min(strays)!r}, which is not its tile")
    rules = tuple(sorted(spellings.items()))
    return Alphabet("".join(sorted(letters)), qu and "q" in letters, text, rules)


def _letters_in(item: str) -> str:
    def spelt_out(span: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(span[1]), ord(span[2]) + 1)))

    letters = re.sub(r"(\w)-(\w)", spelt_out, item)
    # A language's name that is not a preset must not pass for a handful of letters.
    wordlike = item.isascii() and item.isalpha() and sorted(set(item)) != list(item)
    if not letters.isalpha() or (wordlike and (len(item) < 15 or len(set(item)) < len(item))):
        raise BoggleError(
            f"{item!r} is neither an alphabet ({', '.join(PRESETS)}) nor distinct letters in "
            "order, as in 'a-z åäö, qu, é=e'"
        )
    return letters


ENGLISH = Alphabet.parse("english")
