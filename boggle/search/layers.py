"""Builds the terms of a class in layers, and keeps those that the next class can use too.

A pivot is a fixed cell whose letter changes from class to class. The first layer has the terms
that avoid all pivots. Each further layer adds a pivot, and has the terms that visit it.
"""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from boggle.errors import BoggleError
from boggle.kernels.limits import CHUNK_LINES, LINE_BYTES, MAX_INDEX, MAX_LEVELS
from boggle.search.classes import BoardClass
from boggle.search.units import Units
from boggle.search.views import View
from boggle.words.lexicon import Trie

if TYPE_CHECKING:
    from boggle.kernels.typed import Kernels, PathIndex

RESERVED_MB = 150  # for Python and NumPy
TRIE_COPIES = 2  # the trie, and two arrays of half its size
LEAST_SPARE_MB = 20  # with less, classes are split so finely that the search seems to hang
PATHS_SHARE, TERMS_SHARE, NODES_SHARE = 0.2, 0.45, 0.35
TERM_BYTES = 12  # a key and its total
LEAST_CHUNKS = 8  # the root of a tree needs these


@dataclass(frozen=True)
class Layer:
    letters: BoardClass  # with none on the pivots that it avoids
    start: int  # of its keys
    end: int | None  # None if it does not fit the memory
    seconds: float


def spare_bytes(trie: Trie, memory_mb: float) -> float:
    """What a job has left for paths, terms and nodes."""
    taken_mb = RESERVED_MB + TRIE_COPIES * trie.nbytes / 1e6
    if memory_mb < taken_mb + LEAST_SPARE_MB:
        least = int(taken_mb + LEAST_SPARE_MB) + 1
        raise BoggleError(f"this word list needs a --memory-mb of {least} or more")
    return (memory_mb - taken_mb) * 1e6


def capacities(spare: float) -> tuple[int, int, int]:
    """The bytes for paths, the count of terms, and the bytes for nodes."""
    node_bytes = max(spare * NODES_SHARE, LEAST_CHUNKS * CHUNK_LINES * LINE_BYTES)
    return (
        int(min(spare * PATHS_SHARE, MAX_INDEX * LINE_BYTES)),
        int(min(spare * TERMS_SHARE / TERM_BYTES, MAX_INDEX)),
        int(min(node_bytes, MAX_INDEX * LINE_BYTES)),
    )


def layer_letters(part: BoardClass, pivots: tuple[int, ...]) -> list[BoardClass]:
    """For each layer, the class without the pivots that it avoids."""
    letters = [part]
    for pivot in reversed(pivots):
        letters.insert(0, letters[0].with_letters(pivot, 0))
    return letters


def levels_of(part: BoardClass, view: View) -> list[int]:
    """The free cells that a key has digits for, the last to be decided first."""
    return [cell for cell in view.order if part.letters[cell].bit_count() > 1][:MAX_LEVELS][::-1]


class Layers:
    def __init__(self, kernels: Kernels, trie: Trie, memory_mb: float) -> None:
        path_bytes, terms, node_bytes = capacities(spare_bytes(trie, memory_mb))
        self._kernels = kernels
        self._keys = np.empty(terms, np.uint64)
        self._path_memory = _aligned_bytes(path_bytes)
        self._writer = kernels.TermWriter(trie, kernels.letters_below(trie), self._keys)
        self.tree = kernels.LayeredTree(
            self._keys, np.empty(terms, np.int32), _aligned_bytes(node_bytes)
        )
        self._paths: PathIndex
        self._built_for: tuple[View, Units] | None = None
        self._built: list[Layer] = []
        self.terms_built = 0

    def build(
        self, part: BoardClass, pivots: tuple[int, ...], view: View, units: Units
    ) -> list[Layer]:
        """Makes `tree` that of `part`. The list stops at any layer that does not fit."""
        if (view, units) != self._built_for:
            self._built_for, self._built = (view, units), []
        for depth, letters in enumerate(layer_letters(part, pivots)):
            if depth == len(self._built) or self._built[depth].letters != letters:
                del self._built[depth:]
                started, start = time.process_time(), self._built[-1].end if depth else 0
                if start is None:
                    break
                if depth == 0:
                    self._paths = self._index_paths(part, sorted(pivots), view)
                end = self._add(letters, pivots[depth - 1] if depth else None, start, units)
                self._built.append(Layer(letters, start, end, time.process_time() - started))
        return self._built

    def _index_paths(self, part: BoardClass, pivots: list[int], view: View) -> PathIndex:
        least_side = view.weights.by_side.count(0)
        return self._kernels.PathIndex(
            part.size.neighbors,
            part.letters,
            pivots,
            levels_of(part, view),
            view.leans,
            view.moves(),
            least_side,
            self._path_memory,
        )

    def _add(self, letters: BoardClass, pivot: int | None, start: int, units: Units) -> int | None:
        """Writes, sorts and totals one layer. Returns the end of its keys, if it fits."""
        # The paths that earlier layers asked for may be what fills the index.
        for _ in range(2 if self._built else 1):
            if self._paths.full:
                self._paths.clear()
            end = self._writer.write(self._paths, letters.letters, units.codes, start, pivot)
            if not self._paths.full:
                break
        if end is None:
            return None
        self.terms_built += end - start
        self._keys[start:end].sort()
        return end if self.tree.set_layer(len(self._built), end, units.points) else None


def _aligned_bytes(count: int) -> NDArray[np.uint8]:
    """Untouched memory that starts on a cache line. NumPy asks for huge pages."""
    memory = np.empty(count + LINE_BYTES, np.uint8)
    return memory[-memory.ctypes.data % LINE_BYTES :][:count]
