"""Decides whether a ledger amounts to a proof."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from boggle.errors import BoggleError, check_whole
from boggle.game import batch
from boggle.game.scoring import ranked
from boggle.proof.check import certificate as certificates
from boggle.proof.check.audit import Audit
from boggle.proof.check.certificate import Certificate, Wordlist
from boggle.proof.check.coverage import count_covered
from boggle.proof.claim.claim import METHOD_REVISION, Claim
from boggle.proof.claim.settings import complete
from boggle.proof.folder.paths import Folder
from boggle.proof.folder.sealed import read_if_whole
from boggle.proof.ledger.ledger import Ledger
from boggle.proof.ledger.pages import Record
from boggle.proof.proof import Proof
from boggle.reference import ReferenceSolver
from boggle.search.engine import check_board_count
from boggle.words.lexicon import build_trie, words_in, words_sha256

NEIGHBORS_AT_ONCE = 1000  # boards


def verify(
    out: Path | str,
    audit: int = 0,
    seed: int | None = None,
    *,
    climbs: int = 0,
    redo_listed: bool = False,
    show: Callable[[float], None] | None = None,
    **words: Any,
) -> Certificate:
    """Checks a folder's certificate against its ledger.

    It then tests the engine on `audit` random classes, with so many `climbs`, and with
    `redo_listed` on the classes that list a board. `show` is told the share of those tests done.
    `words` are `wordlist` and the keys of config.yaml that say how to read it, for a list
    that cannot be found by its name.
    """
    for name, number in {"audit": audit, "climbs": climbs, "a seed": seed}.items():
        check_whole(name, number, 0)
    proof, stated = _certified_proof(Folder(out), words)
    claim = Claim(proof.subject, stated["threshold"])
    text = (None if words else _words_at_hand(proof)) or bytes(proof.load_words().text)
    records = read_records(proof.ledger, claim)
    example = next((entry["board"] for entry in stated.get("example_of_best", [])), None)
    certificate = certify(claim, records, text, stated["wordlist"], example)
    if certificate != stated:
        raise BoggleError(f"{proof.folder.certificate} does not match the ledger")
    if met := read_if_whole(proof.files.met):
        check_climb(claim, certificate, met)
    if audit or climbs or redo_listed:
        Audit(claim, text, records, seed).run(audit, climbs, redo_listed, show)
    return certificate


def read_records(ledger: Ledger, claim: Claim) -> dict[str, Record]:
    """Raises BoggleError unless they cover every board."""
    records, subject = ledger.finished(claim.threshold), claim.subject
    covered = count_covered(subject.size, subject.partition.classes(list(records)))
    letters = len(subject.partition.letters)
    if covered == letters**subject.size.cells:
        return records
    damaged = [page.path for page in ledger.pages() if page.damaged_lines]
    raise BoggleError(
        f"the {len(records):,} finished classes in {ledger.path} cover {covered:,} boards, not all "
        f"{letters}^{subject.size.cells}{f', and {damaged[0]} is damaged' if damaged else ''}; "
        "`boggle prove` bounds the rest"
    )


def certify(
    claim: Claim,
    records: dict[str, Record],
    words: bytes,
    wordlist: Wordlist,
    example: str | None = None,
) -> Certificate:
    """`records` cover every board. `wordlist` is how the certificate shall name the words.

    If no board is listed and `example` falls one point short, it is named as a best board.
    """
    subject, size, alphabet = claim.subject, claim.subject.size, claim.subject.alphabet
    if words_sha256(words) != subject.words_sha256:
        raise BoggleError("these are not the words that the ledger was made with")
    listed = [*record.from_score(claim.threshold).items() for record in records.values()]
    check_board_count(len(listed), claim.threshold)
    reference = ReferenceSolver(words_in(words, alphabet), subject.steps, alphabet.qu)
    allowed = set(alphabet.letters) - set(subject.partition.without)
    for board, score in listed:
        if (
            len(board) != size.cells
            or not allowed.issuperset(board)
            or board != size.canonical(board)
        ):
            raise BoggleError(f"{board} is not a {size} board in canonical form")
        if (actual := reference.score(board, size.columns)) != score:
            raise BoggleError(f"{board} is listed with {score} points, and it scores {actual}")

    boards = dict(listed)
    _check_neighbors(claim, boards, words)
    certificate: Certificate = {
        "format": certificates.FORMAT,
        "proof": claim.digest,
        "engine_revision": METHOD_REVISION,
        "size": str(size),
        "wordlist": {**wordlist, "sha256": subject.words_sha256},
        "points_from_length": {str(length): points for length, points in subject.steps.items()},
        "threshold": claim.threshold,
        "classes": len(records),
        "boards_covered": str(len(subject.partition.letters) ** size.cells),
        "best_score": max(boards.values(), default=None),
        "boards": [{"board": board, "score": score} for board, score in ranked(boards)],
    }
    if subject.other_tiles:
        certificate["alphabet"] = str(alphabet)
    if subject.partition.without:
        certificate["without"] = subject.partition.without
    if example and not boards and reference.score(example, size.columns) == claim.threshold - 1:
        certificate["best_score"] = claim.threshold - 1
        certificate["example_of_best"] = [{"board": example, "score": claim.threshold - 1}]
    return certificate


def _check_neighbors(claim: Claim, boards: dict[str, int], words: bytes) -> None:
    """Good boards come in clusters, so a lost one is likely to be one move from a listed one."""
    size, alphabet = claim.subject.size, claim.subject.alphabet
    scorer = batch.scorer(build_trie(words, alphabet)[0], size, claim.subject.scoring)
    listed = batch.to_array(list(boards), size.cells, alphabet)
    for start in range(0, len(listed), NEIGHBORS_AT_ONCE):
        near = batch.neighbors(
            listed[start : start + NEIGHBORS_AT_ONCE], claim.subject.partition.letters
        )
        reaching = near[scorer.score_all(near) >= claim.threshold]
        forms = batch.to_strings(batch.canonical_forms(reaching, size), alphabet)
        if lost := set(forms) - boards.keys():
            raise BoggleError(
                f"{min(lost)} reaches the threshold and is one move from a listed board, "
                "but it is not listed: the engine that made this ledger is unsound"
            )


def check_climb(claim: Claim, certificate: Certificate, met_file: bytes) -> None:
    """Each board that the climb met at or above the threshold must be listed."""
    met, boards = np.load(io.BytesIO(met_file)), certificates.boards_of(certificate)
    met = met[met["score"] >= claim.threshold]
    names = batch.to_strings(met["board"], claim.subject.alphabet)
    for board, score in zip(names, met["score"].tolist(), strict=True):
        if boards.get(board) != score:
            raise BoggleError(f"the climb met {board} with {score} points; it is unlisted")


def _certified_proof(folder: Folder, words: dict[str, Any]) -> tuple[Proof, Certificate]:
    """The certificate is of an earlier claim while its successor is still being proven."""
    proof, stated = Proof.open(folder.path, **words), certificates.read(folder)
    certified = certificates.describe(folder, proof.config["buckets"])
    if certified and certified.subject != proof.subject:
        config = complete({**certified.config, **words})
        proof = Proof(folder, config, certified.words_sha256, certified.threshold)
    return proof, stated


def _words_at_hand(proof: Proof) -> bytes | None:
    """The copy that a run left under work/, of any release."""
    copies = map(read_if_whole, proof.folder.work.glob(f"*/{proof.files.words.name}"))
    return next(
        (text for text in copies if text and words_sha256(text) == proof.words_sha256), None
    )
