"""Decides whether the files of a proof amount to one."""

import io
import random
from collections.abc import Sequence
from math import prod
from pathlib import Path

import numpy as np
import polars as pl

from boggle.errors import BoggleError
from boggle.game.batch import LETTERS
from boggle.game.grid import Size
from boggle.game.scoring import ranked
from boggle.proof import certificate as certificates
from boggle.proof.certificate import Certificate
from boggle.proof.folder import FORMAT, Proof, read_sealed
from boggle.proof.partition import classes_by_shard
from boggle.proof.shard import Record, read_shard
from boggle.reference import ReferenceSolver
from boggle.search.classes import ANY, BoardClass, letter_set
from boggle.search.engine import REVISION, check_board_count
from boggle.words.catalogue import name_of
from boggle.words.folding import from_tiles

EVEN_LETTERS = ANY // 3


def verify(out: Path | str, audit: int = 0, seed: int | None = None) -> Certificate:
    """Checks a finished proof, and redoes `audit` random classes by another route."""
    proof = Proof.open(out)
    records = read_records(proof)
    certificate = certify(proof, records)
    if certificates.read(proof.out) != certificate:
        raise BoggleError(f"{proof.certificate} does not match the shards")
    if audit:
        _audit(proof, random.Random(seed).sample(records, min(audit, len(records))))
    return certificate


def read_records(proof: Proof) -> list[Record]:
    """The record of each class of the plan, each done exactly once under this proof's digest."""
    for path in proof.early_files:
        read_sealed(path)
    shards = enumerate(classes_by_shard(proof))
    return [record for number, classes in shards for record in read_shard(proof, number, classes)]


def certify(proof: Proof, records: list[Record]) -> Certificate:
    settings, size = proof.settings, proof.settings.size
    covered = count_covered(size, [record["letters"] for record in records])
    if covered != LETTERS**size.cells:
        raise BoggleError(f"the classes cover {covered:,} boards, not all {LETTERS}^{size.cells}")

    boards = {board: score for record in records for board, score in record["boards"].items()}
    check_board_count(len(boards), proof.threshold)
    words = list(map(from_tiles, proof.tiles))
    reference = ReferenceSolver(words, settings.scoring.steps)
    for record in records:
        for board, score in record["boards"].items():
            if len(board) != size.cells or board != size.canonical(board):
                raise BoggleError(f"{board} is not a {size} board in canonical form")
            if not (actual := reference.score(board, size.columns)) == score >= proof.threshold:
                raise BoggleError(f"{board} is listed with {score} points, and it scores {actual}")

    met = pl.read_parquet(io.BytesIO(read_sealed(proof.met)))
    for board, score in met.filter(pl.col("score") >= proof.threshold).iter_rows():
        if boards.get(board) != score:
            raise BoggleError(f"the climb met {board} with {score} points, and no shard lists it")

    return {
        "format": FORMAT,
        "proof": proof.digest,
        "engine_revision": REVISION,
        "size": str(size),
        "wordlist": {
            "name": name_of(settings.wordlist),
            "sha256": proof.words_digest,
            "playable_words": sum(len(word) >= settings.scoring.min_length for word in words),
        },
        "points_from_length": {str(n): points for n, points in settings.scoring.steps.items()},
        "threshold": proof.threshold,
        "classes": len(records),
        "boards_covered": str(covered),
        "best_score": max(boards.values(), default=None),
        "boards": [{"board": board, "score": score} for board, score in ranked(boards)],
    }


def count_covered(size: Size, classes: Sequence[str]) -> int:
    """The boards in the classes and their images. Raises BoggleError if any two overlap."""
    groups = pl.Series(classes).str.split(" ").explode(empty_as_null=False)
    sets = groups.replace_strict({group: letter_set(group) for group in groups.unique()})
    letters = sets.to_numpy().reshape(len(classes), size.cells)

    # If a cell's groups never overlap, two images are either equal or disjoint. Number them.
    numbers = np.zeros((len(size.symmetries), len(classes)), np.int64)
    for sources in zip(*size.symmetries, strict=True):
        options = np.unique(letters[:, list(set(sources))])
        if options.sum() != np.bitwise_or.reduce(options):
            raise BoggleError("the plan has classes that overlap")
        numbers = numbers * len(options) + np.searchsorted(options, letters[:, sources].T)
    numbers.sort(axis=0)
    if len(np.unique(numbers[0])) < len(classes):
        raise BoggleError("the plan holds a class twice, or with its image")

    images = 1 + np.count_nonzero(np.diff(numbers, axis=0), axis=0)
    factors = pl.DataFrame(np.column_stack([images, np.bitwise_count(letters)]), orient="row")
    return sum(map(prod, factors.group_by(pl.all()).len().iter_rows()))


def _audit(proof: Proof, records: list[Record]) -> None:
    """Takes the cells in another order, and each class in two halves."""
    size = proof.settings.size
    order = tuple(size.cells - 1 - cell for cell in size.order)
    engine = proof.engine(order)
    for record in records:
        whole = BoardClass.parse(record["letters"], size)
        cell = max(order, key=lambda cell: whole.letters[cell].bit_count())
        halves = (whole.letters[cell] & EVEN_LETTERS, whole.letters[cell] & ~EVEN_LETTERS)
        boards: dict[str, int] = {}
        for half in filter(None, halves):
            boards |= engine.search(whole.with_letters(cell, half)).boards
        if difference := boards.items() ^ record["boards"].items():
            raise BoggleError(f"the audit of class '{whole}' differs on {min(difference)[0]}")
