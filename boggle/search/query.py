"""Exact answers about one class: its best boards, perhaps among those that hold words or that
dice can show.

The class is cut into parts. A narrow part is scored board by board, and the engine searches the
others. For the best so many, a climb sets a first threshold, which rises as boards are found.
"""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from boggle.game import batch
from boggle.game.scoring import nth_best, ranked
from boggle.kernels.limits import MAX_LETTERS, MAX_LEVELS
from boggle.play.solver import Solver
from boggle.search.anagrams import LEAST_BOARDS, AnagramScorer
from boggle.search.classes import BoardClass
from boggle.search.climbing import Climbing
from boggle.search.demands import Demands
from boggle.search.engine import Engine, Task, check_board_count
from boggle.search.families import Families
from boggle.search.placements import placements
from boggle.system.text import duration
from boggle.words.lexicon import words_in

log = logging.getLogger("boggle")

MOST_SCORED = 1000  # boards of a part; the engine is faster on more
BOARDS_AT_ONCE = 200_000
MAX_PARTS = 1_000_000
SAMPLE_SECONDS, LONG_SECONDS = 10, 3600
HOPELESS_BOARDS = 1e19  # of one part, which would then take too long even to time

type Parts = NDArray[np.uint32]
"""A row of letter sets for each."""


@dataclass
class Query:
    solver: Solver
    whole: BoardClass
    demands: Demands
    length: int | None  # a board must hold some word of the list that is so long
    threshold: int
    top: int | None
    memory_mb: int
    views: bool

    def run(self) -> dict[str, int]:
        """The boards, best first, each turned so that it lies in the class."""
        self._found: dict[str, int] = {}
        size, trie = self.whole.size, self.solver.lexicon.trie
        self._anagrams = AnagramScorer(self.solver, size)
        self._checker = self.demands.kernel(batch.scorer(trie, size, self.solver.scoring), size)
        words = self._words_to_lay()
        if self.top and words:
            self._climb_for_threshold(words)
        self._say_if_long(words)
        for word in words:
            self._search(self._parts(word))
        return dict(ranked({self.whole.turned_to_fit(b): s for b, s in self._found.items()}))

    def _words_to_lay(self) -> list[str]:
        """Each board that counts holds one of these. The empty word is on every board."""
        if self.length is None:
            return [max(self.demands.words, key=len, default="")]
        lexicon = self.solver.lexicon
        listed = (
            w for w in words_in(bytes(lexicon.text), lexicon.alphabet) if len(w) == self.length
        )
        encoded = filter(None, map(lexicon.alphabet.encode, listed))
        return [codes for codes in encoded if len(codes) <= self.whole.size.cells]

    def _parts(self, word: str) -> Parts:
        parts = placements(self.whole, word) if word else np.array([self.whole.letters], np.uint32)
        if not (too_wide := _free_cells(parts) > MAX_LEVELS).any():
            return parts
        # The engine would split these by itself, but within one search, which shows no pace.
        for cell in self.whole.size.order:
            if len(parts) * MAX_LETTERS <= MAX_PARTS:
                which, letters = _each_letter(parts[too_wide, cell])
                split = parts[too_wide][which]
                split[:, cell] = 1 << letters
                parts = np.concatenate([parts[~too_wide], split])
                too_wide = _free_cells(parts) > MAX_LEVELS
        arranged = Families(self.solver.lexicon.trie).arranged(parts, self.whole.size)
        return arranged[np.sort(np.unique(arranged, axis=0, return_index=True)[1])]

    def _climb_for_threshold(self, words: list[str]) -> None:
        demands = self.demands
        if self.length is not None:
            demands = Demands(demands.alphabet, (*demands.words, words[0]), demands.dice)
        trie, scoring = self.solver.lexicon.trie, self.solver.scoring
        climbing = Climbing(trie, self.whole, scoring, demands=demands, top=self.top or 1)
        for run in climbing.runs(2, seed=0):
            self._keep(run.met, run.met_scores)

    def _say_if_long(self, words: list[str]) -> None:
        """Times random parts, unless there are so few that it may as well get on with them."""
        rng, started, seconds = np.random.default_rng(0), time.monotonic(), list[float]()
        while words and time.monotonic() < started + SAMPLE_SECONDS and len(seconds) < 30:
            if len(seconds) >= 3 and max(seconds) < LONG_SECONDS / 10:
                return
            parts = self._parts(words[rng.integers(len(words))])
            if len(parts) and _widths(parts[:1])[0] > HOPELESS_BOARDS:
                log.warning("An exact answer may take years. `boggle climb` looks for good boards.")
                return
            if len(parts) * len(words) < 200:
                return
            seconds.append(self._seconds_each(parts, rng) * len(parts) * len(words))
        if seconds and (total := float(np.mean(seconds))) > LONG_SECONDS:
            log.warning(
                "An exact answer will take roughly %s. Ctrl-C stops it; `boggle climb` finds good "
                "boards in seconds.",
                duration(total),
            )

    def _seconds_each(self, parts: Parts, rng: np.random.Generator) -> float:
        """From some narrow parts, or from one wide one with just one of its own parts each time."""

        def one_of(tasks: list[Task]) -> list[Task]:
            task = tasks[rng.integers(len(tasks))]
            return [replace(task, stands_for=task.stands_for * len(tasks))]

        if (widest := _widths(parts).max()) > MOST_SCORED:
            part = self.whole.with_row(rng.choice(parts).tolist())
            return next(self._engine.search_all([part], one_of)).seconds
        count, started = min(int(BOARDS_AT_ONCE / widest), len(parts)), time.process_time()
        self._search(rng.choice(parts, count))
        return (time.process_time() - started) / count

    def _search(self, parts: Parts) -> None:
        narrow = _widths(parts) <= MOST_SCORED
        for boards in _boards_of(parts[narrow]):
            boards = boards[self._checker.met_by(boards)] if self.demands.dice else boards
            self._keep(boards, self._anagrams.scores(boards, self.threshold))
        if narrow.all():
            return
        for result in self._engine.search_all(map(self.whole.with_row, parts[~narrow].tolist())):
            if result.boards:
                self._add(result.boards)

    def _keep(self, boards: batch.Boards, scores: batch.Scores) -> None:
        """Adds those that reach the threshold and meet the demands."""
        batch.check_scored(boards, scores, self.whole.alphabet)
        kept = np.flatnonzero(scores >= self.threshold)
        if not len(kept := kept[self._checker.met_by(boards[kept])]):
            return
        forms = batch.canonical_forms(boards[kept], self.whole.size)
        names = batch.to_strings(forms, self.whole.alphabet)
        self._add(dict(zip(names, scores[kept].tolist(), strict=True)))

    def _add(self, boards: dict[str, int]) -> None:
        self._found |= boards
        if self.top:
            self.threshold = max(self.threshold, nth_best(self._found.values(), self.top))
            self._found = {b: score for b, score in self._found.items() if score >= self.threshold}
            if "_engine" in vars(self):
                self._engine.aim(self.threshold, self._plain_order)
        check_board_count(len(self._found), self.threshold)

    @property
    def _plain_order(self) -> tuple[int, ...] | None:
        return None if self.views else self.whole.size.order

    @cached_property
    def _engine(self) -> Engine:
        trie, size, scoring = self.solver.lexicon.trie, self.whole.size, self.solver.scoring
        order, wanted = self._plain_order, self._checker.met_by
        return Engine(trie, size, scoring, self.threshold, self.memory_mb, order, wanted=wanted)


def _widths(parts: Parts) -> NDArray[np.float64]:
    """How many boards each holds."""
    return np.asarray(np.bitwise_count(parts).prod(axis=1, dtype=float))


def _free_cells(parts: Parts) -> NDArray[np.intp]:
    return np.asarray(np.count_nonzero(parts & (parts - 1), axis=1))


def _each_letter(groups: NDArray[np.uint32]) -> tuple[NDArray[np.intp], ...]:
    """For each letter of each group, the place of its group, and the letter."""
    return np.nonzero(groups[:, None] >> np.arange(MAX_LETTERS, dtype=np.uint32) & 1)


def _boards_of(parts: Parts) -> Iterator[batch.Boards]:
    """Fixes one free cell after another, in all parts at once."""
    # The same letters on the free cells of each part make anagrams, which are scored together.
    step = max(int(BOARDS_AT_ONCE / _widths(parts).max(initial=1)), LEAST_BOARDS)
    for start in range(0, len(parts), step):
        rows = parts[start : start + step]
        boards, part_of = np.bitwise_count(rows - 1), np.arange(len(rows))
        free = np.bitwise_count(rows) > 1
        for cells in np.argsort(~free, axis=1).T[: free.sum(axis=1).max()]:
            which, letters = _each_letter(rows[np.arange(len(rows)), cells][part_of])
            boards, part_of = boards[which], part_of[which]
            boards[np.arange(len(boards)), cells[part_of]] = letters
        yield boards
