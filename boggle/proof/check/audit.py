"""Tests the engine, and a proof's records, by climbs and on classes of that proof.

At the proof's own threshold nearly every class is empty, and an engine that pruned everything
would agree. So the audit also searches parts of each class at thresholds where they hold boards.
A part leaves each free cell two letters or more, so that it has the views and layers of its class.
"""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from boggle.errors import BoggleError
from boggle.game import batch
from boggle.proof.claim.claim import Claim
from boggle.proof.ledger.pages import Record
from boggle.search.classes import BoardClass, letters_of
from boggle.search.climbing import Climbing
from boggle.search.engine import Engine
from boggle.words.lexicon import build_trie, letter_counts

NARROW_PARTS = 6
WIDE_CELLS = 5  # of the part around a climbed board; beyond that, it may take minutes
CLIMB_POOL = 4
CLIMBED_KEPT = 20
LONG_CLIMB_POOL = 250


class Audit:
    def __init__(
        self, claim: Claim, words: bytes, records: dict[str, Record], seed: int | None
    ) -> None:
        self._claim, self._size, self._scoring = claim, claim.subject.size, claim.subject.scoring
        self._records = records
        self._trie, _ = build_trie(words, claim.subject.alphabet)
        self._scorer = batch.scorer(self._trie, self._size, self._scoring)
        self._rng = np.random.default_rng(seed)
        self._engine = Engine(self._trie, self._size, self._scoring, claim.threshold)

    def run(
        self,
        classes: int,
        climbs: int = 0,
        redo_listed: bool = False,
        show: Callable[[float], None] | None = None,
    ) -> None:
        """Raises BoggleError on any difference."""
        drawn = self._rng.permutation(sorted(self._records))[:classes].tolist()
        redone = sorted(self._listing.keys() - drawn) if redo_listed else []
        tests: list[Callable[[], None]] = [
            *[self._climb_for_unlisted] * climbs,
            *(partial(self._audit_class, name) for name in drawn),
            *(partial(self._against_record, name) for name in redone),
        ]
        for done, test in enumerate(tests, 1):
            test()
            if show:
                show(done / len(tests))

    @cached_property
    def _listing(self) -> dict[str, dict[str, int]]:
        """The boards of each class that lists any."""
        threshold = self._claim.threshold
        return {n: boards for n, r in self._records.items() if (boards := r.from_score(threshold))}

    def _climb_for_unlisted(self) -> None:
        listed = {*boards for boards in self._listing.values()}
        # If the climb meets an unlisted board, there is one among so many of its best.
        whole, keep = self._claim.subject.partition.whole, len(listed) + 1
        boards, scores = self._climb(whole, LONG_CLIMB_POOL, keep)
        if lost := self._names(boards[scores >= self._claim.threshold]) - listed:
            raise BoggleError(
                f"a climb met {min(lost)}, which reaches the threshold but is not listed: "
                "the engine that made this ledger is unsound"
            )

    def _audit_class(self, name: str) -> None:
        whole = self._class(name)
        for _ in range(NARROW_PARTS):
            self._against_scoring(self._narrow_part(whole))
        self._against_climb(whole)
        self._against_record(name)

    def _against_scoring(self, part: BoardClass) -> None:
        """Half of its boards reach the threshold, many of them only just."""
        boards = part.boards()
        scores = self._scorer.score_all(boards)
        threshold = max(int(np.median(scores)), 1)
        found = self._search(part, threshold)
        self._compare(part, threshold, found.keys() ^ self._names(boards[scores >= threshold]))

    def _against_climb(self, whole: BoardClass) -> None:
        """A part too wide to score board by board must hold all that a climb meets in it."""
        best, _ = self._climb(whole)
        wide = self._rng.permutation(self._free(whole))[:WIDE_CELLS]
        part = whole
        for cell in set(self._free(whole)) - set(wide):
            others = [
                letter for letter in letters_of(whole.letters[cell]) if letter != best[0, cell]
            ]
            part = part.with_letters(
                cell, 1 << int(best[0, cell]) | 1 << int(self._rng.choice(others))
            )
        boards, scores = self._climb(part)
        # With a small list, more boards than can be listed may tie.
        if scores[0] > scores[-1]:
            threshold = int(scores[-1]) + 1
            lost = self._names(boards[scores >= threshold]) - self._search(part, threshold).keys()
            self._compare(part, threshold, lost)

    def _against_record(self, name: str) -> None:
        """Takes the other route: no views, and the cells in another order."""
        whole, threshold = self._class(name), self._claim.threshold
        order = [self._size.half_turn[cell] for cell in self._size.order]
        found, listed = self._search(whole, threshold, order), self._listing.get(name, {})
        self._compare(whole, threshold, {board for board, _ in found.items() ^ listed.items()})

    def _class(self, name: str) -> BoardClass:
        partition = self._claim.subject.partition
        (whole,) = partition.board_classes(partition.classes([name]))
        return whole

    def _narrow_part(self, whole: BoardClass) -> BoardClass:
        """Gives each free cell two letters that other cells lack, as far as the letters go round.

        Words then have one path each, so a bound has no slack in which an error could hide.
        """
        uses = np.zeros(len(letter_counts(self._trie)))
        uses[[letters_of(whole.letters[cell])[0] for cell in whole.fixed]] = 1
        part = whole
        for cell in self._rng.permutation(self._free(whole)).tolist():
            letters = self._rng.permutation(letters_of(whole.letters[cell]))
            chosen = letters[np.argsort(uses[letters], kind="stable")[:2]]
            uses[chosen] += 1
            part = part.with_letters(cell, int((1 << chosen).sum()))
        return part

    def _climb(
        self, part: BoardClass, pool: int = CLIMB_POOL, keep: int = CLIMBED_KEPT
    ) -> tuple[batch.Boards, batch.Scores]:
        climbing = Climbing(self._trie, part, self._scoring, pool=pool, keep=keep)
        (run,) = climbing.runs(1, int(self._rng.integers(2**32)), cores=1)
        return run.met, run.met_scores

    def _search(
        self, part: BoardClass, threshold: int, order: list[int] | None = None
    ) -> dict[str, int]:
        self._engine.aim(threshold, order)
        return self._engine.search(part).boards

    def _free(self, whole: BoardClass) -> list[int]:
        return sorted(set(range(self._size.cells)) - set(whole.fixed))

    def _names(self, boards: batch.Boards) -> set[str]:
        forms = batch.canonical_forms(boards, self._size)
        return set(batch.to_strings(forms, self._claim.subject.alphabet))

    @staticmethod
    def _compare(part: BoardClass, threshold: int, differing: set[str]) -> None:
        if differing:
            raise BoggleError(
                f"the audit of class '{part}' at {threshold} points differs on {min(differing)}"
            )
