"""A word list made ready for play: its trie, mapped into memory from a cache."""

import json
import logging
import mmap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from boggle import kernels
from boggle.game.batch import LETTERS
from boggle.system.storage import replacing
from boggle.words.catalogue import DEFAULT, Reading, Source, WordlistName, cache_folder
from boggle.words.folding import to_tiles

Trie = NDArray[np.uint32]

TRIE_REVISION = 1
"""Raise this when a list would be normalized or stored differently: it voids cached tries."""


def build_trie(normalized: bytes) -> tuple[Trie, NDArray[np.uint32]]:
    """The nodes, and for each where its word's line starts."""
    trie, line_starts = kernels.load().TrieBuilder(normalized).build()
    return trie, line_starts


def letter_counts(trie: Trie) -> NDArray[np.int64]:
    """How many edges of the trie bear each letter."""
    labels = np.ascontiguousarray(trie[:, 0])
    return np.array([np.count_nonzero(labels & 1 << letter) for letter in range(LETTERS)])


def tiles_in(normalized: bytes) -> Iterator[str]:
    return (line.partition(" ")[0] for line in normalized.decode().splitlines())


@dataclass(frozen=True, eq=False)
class Lexicon:
    name: str
    trie: Trie
    _line_starts: NDArray[np.uint32]
    _text: memoryview

    @classmethod
    def load(cls, wordlist: WordlistName = DEFAULT, reading: Reading | None = None) -> "Lexicon":
        """Finds a list by name or path. Its first use builds the trie and caches it."""
        source = Source.find(wordlist, reading)
        path = cache_folder() / f"tries-{TRIE_REVISION}" / source.key
        trie, line_starts, text, notes = _read_cached(path) or _build_and_cache(source, path)
        for note in notes:
            logging.getLogger("boggle").warning(note)
        return cls(source.name, trie, line_starts, text)

    def __contains__(self, word: str) -> bool:
        return bool(self._node(word))

    def spellings(self, word: str) -> list[str]:
        """How the list writes a word of the letters a to z; empty if it lacks the word."""
        if not (node := self._node(word)):
            return []
        start = end = int(self._line_starts[node])
        while self._text[end] != ord("\n"):
            end += 1
        return str(self._text[start:end], "utf-8").split()[1:] or [word]

    def _node(self, word: str) -> int:
        playable = word.isascii() and word.isalpha() and word.islower()
        if not playable or word.count("q") != word.count("qu"):
            return 0
        return int(kernels.load().find_word(self.trie, to_tiles(word).encode()))


_Parts = tuple[Trie, NDArray[np.uint32], memoryview, list[str]]
_ALIGNMENT = 64


def _build_and_cache(source: Source, path: Path) -> _Parts:
    from boggle.words.normalize import normalize

    words = normalize(source)
    trie, line_starts = build_trie(words.text)
    header = json.dumps([len(trie), len(words.text), words.notes]).encode()
    # Without a cache that can be written, each use builds the trie anew.
    with suppress(OSError), replacing(path) as file:
        file.write(header + b" " * (-(len(header) + 1) % _ALIGNMENT) + b"\n")
        file.writelines([trie.data, line_starts.data, words.text])
    return trie, line_starts, memoryview(words.text), words.notes


def _read_cached(path: Path) -> _Parts | None:
    try:
        with path.open("rb") as file:
            nodes, text_size, notes = json.loads(file.readline())
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[file.tell() :]
        numbers = np.frombuffer(data, np.uint32, 3 * nodes)
    except (OSError, ValueError):
        return None
    if len(data) != numbers.nbytes + text_size:
        return None
    trie, line_starts = np.split(numbers, [2 * nodes])
    return trie.reshape(-1, 2), line_starts, data[numbers.nbytes :], notes
