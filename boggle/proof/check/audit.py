"""Redoes some of a proof's classes by another route."""

import random

from boggle.errors import BoggleError
from boggle.proof.claim.claim import Claim
from boggle.proof.ledger.pages import Record
from boggle.search.classes import ANY, BoardClass
from boggle.search.engine import Engine
from boggle.words.lexicon import build_trie

EVEN_LETTERS = ANY // 3


def audit_classes(
    claim: Claim, records: dict[str, Record], words: bytes, count: int, seed: int | None
) -> None:
    """Takes the cells in another order, and each class in two halves."""
    subject, size = claim.subject, claim.subject.size
    order = tuple(size.cells - 1 - cell for cell in size.order)
    engine = Engine(build_trie(words)[0], size, subject.scoring, claim.threshold, order=order)
    names = random.Random(seed).sample(sorted(records), min(count, len(records)))
    for name, letters in zip(names, subject.partition.classes(names).tolist(), strict=True):
        whole = BoardClass(size, tuple(letters))
        cell = max(order, key=lambda cell: whole.letters[cell].bit_count())
        halves = (whole.letters[cell] & EVEN_LETTERS, whole.letters[cell] & ~EVEN_LETTERS)
        boards: dict[str, int] = {}
        for half in filter(None, halves):
            boards |= engine.search(whole.with_letters(cell, half)).boards
        if difference := boards.items() ^ records[name].from_score(claim.threshold).items():
            raise BoggleError(f"the audit of class '{whole}' differs on {min(difference)[0]}")
