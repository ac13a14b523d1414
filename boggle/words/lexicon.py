"""A word list made ready for play: its trie, mapped into memory from a cache."""

import json
import logging
import mmap
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from zlib_ng.zlib_ng import crc32

from boggle import kernels
from boggle.errors import BoggleError
from boggle.game.alphabet import ENGLISH, Alphabet
from boggle.game.scoring import Scoring
from boggle.kernels.limits import MAX_LENGTH, MAX_LETTERS, MAX_TRIE_NODES
from boggle.system.storage import replacing, sha256
from boggle.words.catalogue import DEFAULT, Reading, Source, WordlistName, cache_folder
lazy from boggle.words.normalize import normalize

type Trie = NDArray[np.uint32]

TRIE_REVISION = 4
"""Raise this when a list would be normalized or stored differently: it voids cached tries."""


def build_trie(normalized: bytes, alphabet: Alphabet = ENGLISH) -> tuple[Trie, NDArray[np.uint32]]:
    """The nodes, and for each where its word's line starts."""
    built = kernels.load().TrieBuilder(normalized, alphabet.double_letter).build()
    if built is None:
        raise BoggleError(f"a word list may have at most {MAX_TRIE_NODES:,} different prefixes")
    return built


def letter_counts(trie: Trie) -> NDArray[np.int64]:
    """How many edges of the trie bear each letter."""
    labels = np.ascontiguousarray(trie[:, 0])
    return np.array([np.count_nonzero(labels & 1 << letter) for letter in range(MAX_LETTERS)])


def all_points(trie: Trie, scoring: Scoring) -> int:
    """Those of all its words together, which no board can exceed."""
    lengths = trie[:, 1] & MAX_LENGTH  # 0, which scores nothing, where no word ends
    return int(np.bincount(lengths, minlength=MAX_LENGTH + 1) @ scoring.points)


def codes_in(normalized: bytes) -> list[bytes]:
    """Its words as the trie writes them."""
    return _without_spellings(normalized).splitlines()


def words_in(normalized: bytes, alphabet: Alphabet) -> list[str]:
    """As they are played, with qu spelt out."""
    return alphabet.decode(_without_spellings(normalized).decode()).splitlines()


def summary(name: str, counts: dict[str, int]) -> str:
    """How many words were kept, and why the other entries went."""
    kept = f"{name}: kept {counts['kept']:,} words of {counts['entries']:,} entries"
    left_out = [
        f"{count:,} {why}" for why, count in counts.items() if why not in ("kept", "entries")
    ]
    return f"{kept}; left out {', '.join(left_out)}." if left_out else f"{kept}."


def words_sha256(normalized: bytes) -> str:
    return sha256(_without_spellings(normalized))


def _without_spellings(normalized: bytes) -> bytes:
    return re.sub(rb" .*", b"", normalized)


@dataclass(frozen=True, eq=False)
class Lexicon:
    name: str
    alphabet: Alphabet
    trie: Trie
    _line_starts: NDArray[np.uint32]
    text: memoryview | bytes  # the normalized list
    counts: dict[str, int]
    notes: list[str]
    sha256: str  # of the playable words, however the list spells them

    @classmethod
    def load(
        cls, wordlist: WordlistName = DEFAULT, reading: Reading | None = None, quiet: bool = False
    ) -> Lexicon:
        """Finds a list by name or path. Its first use builds the trie, caches it, and logs the
        `summary`. Unless it is `quiet`, each use logs the `notes`."""
        source = Source.find(wordlist, reading)
        path = cache_folder() / f"tries-{TRIE_REVISION}" / source.key
        cached = _read_cached(source, path)
        lexicon = cached or _build_and_cache(source, path)
        news = [] if cached or source.is_bundled else [lexicon.summary]
        for note in [] if quiet else lexicon.notes + news:
            logging.getLogger("boggle").warning(note)
        return lexicon

    @property
    def summary(self) -> str:
        return summary(self.name, self.counts)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {self.counts['kept']:,} words>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A memory map cannot be pickled, but its contents can."""
        return type(self), tuple(
            bytes(value) if isinstance(value, memoryview) else value
            for value in vars(self).values()
        )

    def __contains__(self, word: str) -> bool:
        return bool(self._node(word))

    def spellings(self, word: str) -> list[str]:
        """How the list writes a word as it is played; empty if it lacks the word."""
        if not (node := self._node(word)):
            return []
        start = end = int(self._line_starts[node])
        while self.text[end] != ord("\n"):
            end += 1
        return str(self.text[start:end], "utf-8").split()[1:] or [word]

    def _node(self, word: str) -> int:
        codes = self.alphabet.encode(word)
        return kernels.load().find_word(self.trie, codes.encode()) if codes else 0


_ALIGNMENT = 64


def _build_and_cache(source: Source, path: Path) -> Lexicon:
    words, alphabet = normalize(source), Alphabet.parse(source.reading.alphabet)
    trie, line_starts = build_trie(words.text, alphabet)
    facts: dict[str, Any] = {"counts": words.counts, "notes": words.notes}
    facts["sha256"] = words_sha256(words.text)
    header = json.dumps([len(trie), facts]).encode()
    # The checksum comes first, in four bytes, and the trie must start on a cache line.
    header += b" " * (-(4 + len(header) + 1) % _ALIGNMENT) + b"\n"
    pieces = [memoryview(header), trie.data, line_starts.data, memoryview(words.text)]
    checksum = reduce(lambda so_far, piece: crc32(piece, so_far), pieces, 0)
    # Without a cache that can be written, each use builds the trie anew.
    with suppress(OSError), replacing(path) as file:
        file.writelines([checksum.to_bytes(4), *pieces])
    return Lexicon(source.name, alphabet, trie, line_starts, memoryview(words.text), **facts)


def _read_cached(source: Source, path: Path) -> Lexicon | None:
    """None if it is absent or damaged."""
    try:
        with path.open("rb") as file:
            whole = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError, ValueError:
        return None
    if whole.read(4) != crc32(memoryview(whole)[4:]).to_bytes(4) or len(whole) < _ALIGNMENT:
        return None
    nodes, facts = json.loads(whole.readline())
    data = memoryview(whole)[whole.tell() :]
    numbers = np.frombuffer(data, np.uint32, 3 * nodes)
    trie, line_starts = np.split(numbers, [2 * nodes])
    alphabet, text = Alphabet.parse(source.reading.alphabet), data[numbers.nbytes :]
    return Lexicon(source.name, alphabet, trie.reshape(-1, 2), line_starts, text, **facts)
