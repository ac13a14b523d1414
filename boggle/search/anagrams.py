"""Scores many boards that are anagrams of each other, as the placements of a long word are.

Few words can be made from one board's letters. Often their points together fall short of the
threshold, so that no board need be scored. If not, one walk of their small trie serves many.
"""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from boggle import kernels
from boggle.game import batch
from boggle.game.grid import Size
from boggle.kernels.limits import MAX_LETTERS
from boggle.play.solver import Solver
from boggle.words.lexicon import Trie, all_points, build_trie, codes_in

LEAST_BOARDS = 2048  # fewer do not repay a trie of their own
PAIRS = MAX_LETTERS * (MAX_LETTERS + 1) // 2  # of letters, as two free cells give
_HASHES = np.random.PCG64(0).random_raw(MAX_LETTERS).astype(np.uint16)  # short, so they sort fast


class AnagramScorer:
    def __init__(self, solver: Solver, size: Size) -> None:
        self._solver, self._size = solver, size
        self._for_letters = lru_cache(PAIRS)(self._trie_for)

    def scores(self, boards: batch.Boards, threshold: int) -> batch.Scores:
        """Exact, but that a score below `threshold` may be given as 0."""
        scores, left = np.zeros(len(boards), np.int64), np.ones(len(boards), bool)
        hashes = _HASHES[boards].sum(axis=1, dtype=np.uint16)
        by_hash = np.argsort(hashes, kind="stable")
        groups = np.split(by_hash, 1 + np.flatnonzero(np.diff(hashes[by_hash])))
        for alike in (group for group in groups if len(group) >= LEAST_BOARDS):
            letters = np.sort(boards[alike].astype(np.int32), axis=1)
            alike = alike[(letters == letters[0]).all(axis=1)]  # a hash alone proves nothing
            shared = tuple(letters[0].tolist())
            trie, most = self._for_letters(shared)
            if most >= threshold:
                neighbors, points = self._size.neighbors, self._solver.scoring.points
                walker = kernels.load().AnagramWalker(trie, neighbors, points, shared)
                scores[alike] = walker.score_all(boards[alike])
            left[alike] = False
        scores[left] = self._solver.score_all(boards[left], self._size)
        return scores

    def _trie_for(self, letters: tuple[int, ...]) -> tuple[Trie, int]:
        """Of the words that these letters can make; and the points of them all."""
        words, counts, used = self._words
        stock = np.bincount(letters, minlength=MAX_LETTERS)
        maybe = np.flatnonzero(used & ~np.uint32(sum({1 << letter for letter in letters})) == 0)
        chosen = words[maybe[(counts[maybe] <= stock).all(axis=1)]].tolist()
        trie, _ = build_trie(b"\n".join([*chosen, b""]), self._solver.alphabet)
        return trie, all_points(trie, self._solver.scoring)

    @cached_property
    def _words(self) -> tuple[NDArray[np.bytes_], NDArray[np.uint8], NDArray[np.uint32]]:
        """Those that fit the board, how often each has each letter, and the set of its letters."""
        fitting = [
            w for w in codes_in(bytes(self._solver.lexicon.text)) if len(w) <= self._size.cells
        ]
        words = np.array(fitting, f"S{self._size.cells}")
        codes = words.view(np.uint8).reshape(len(words), self._size.cells)
        counts = np.zeros((len(words), MAX_LETTERS), np.uint8)
        for column in codes.T:
            counts[np.flatnonzero(column), column[column > 0] - ord("a")] += 1
        return words, counts, ((counts > 0) @ (1 << np.arange(MAX_LETTERS))).astype(np.uint32)
