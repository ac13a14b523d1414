"""The stages of a proof. Each reads and writes only the files that its rule declares, but for
two things that must outlive any failure: the ledger, and the published certificate."""

import io
import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from boggle.errors import BoggleError
from boggle.game.scoring import nth_best, ranked_lines
from boggle.proof.claim.claim import Claim
from boggle.proof.folder.paths import Files
from boggle.proof.folder.sealed import read_sealed, write_sealed, write_sealed_with
from boggle.proof.ledger.ledger import Ledger
from boggle.proof.ledger.pages import Record
from boggle.proof.proof import Proof, require_description
from boggle.proof.schedule.plan import Plan
from boggle.proof.schedule.threshold import threshold_for
from boggle.search.engine import MAX_BOARDS, Engine
from boggle.system.storage import write_whole
from boggle.words.lexicon import Lexicon, Trie, build_trie, words_in
lazy from boggle.proof.check import certificate as certificates
lazy from boggle.proof.check.report import write_report
lazy from boggle.proof.check.verification import certify, check_climb, read_records
lazy from boggle.search.climbing import Climbing

CLIMBS = {16: 8, 12: 4}  # by count of cells


def normalize(proof: Proof, files: Files) -> None:
    lexicon = _unchanged_words(proof, files)
    write_sealed(files.counts, json.dumps(lexicon.counts, indent=2).encode())
    write_sealed(files.words, bytes(lexicon.text))


def trie(proof: Proof, files: Files) -> None:
    nodes, _ = build_trie(read_sealed(files.words), proof.subject.alphabet)
    write_sealed_with(lambda file: np.save(file, nodes), files.trie)


def seed(proof: Proof, files: Files, cores: int | None) -> None:
    """Keeps the best boards that it meets, as many as a proof may list, for verification."""
    s = proof.settings
    climbing = Climbing(_read_trie(files.trie), s.partition.whole, s.scoring, keep=MAX_BOARDS + 1)
    runs = list(climbing.runs(CLIMBS.get(s.size.cells, 2), s.seed, cores))
    best = min(runs, key=lambda run: (-run.score, run.board))
    boards = np.concatenate([run.met for run in runs])
    met = np.empty(len(boards), [("board", np.uint8, s.size.cells), ("score", np.int64)])
    met["board"], met["score"] = boards, np.concatenate([run.met_scores for run in runs])
    write_sealed_with(lambda file: np.save(file, met), files.met)
    climb = {"board": best.board, "score": best.score, "histories": [r.history for r in runs]}
    write_sealed(files.climb, json.dumps(climb).encode())


def partition(proof: Proof, files: Files) -> None:
    nodes, threshold = _read_trie(files.trie), proof.threshold
    if threshold is None:
        threshold = threshold_for(_read_met(files.met), proof.settings, nodes)
        replace(proof, threshold=threshold).save()
    Plan.make(Claim(proof.subject, threshold), nodes, proof.settings.shards).write(files.plan)


def bound(proof: Proof, files: Files, shard: int) -> None:
    """Takes its claim from the plan, so that it needs no word list on a cluster's node."""
    plan, settings = Plan.read(files.plan), proof.settings
    if shard >= settings.shards and files.receipt.stem != str(shard):
        raise BoggleError(f"no shard {shard}: this proof has shards 0 to {settings.shards - 1}")
    subject, threshold = plan.claim.subject, plan.claim.threshold
    ledger = Ledger(proof.folder, subject)
    finished = {} if settings.fresh else ledger.finished(threshold)
    rows, partition = plan.classes[plan.shards == shard], subject.partition
    left = {
        board_class: name
        for board_class, name in zip(
            partition.board_classes(rows), partition.names(rows), strict=True
        )
        if name not in finished
    }
    if left:
        nodes = _read_trie(files.trie)
        engine = Engine(nodes, subject.size, subject.scoring, threshold, settings.memory_mb)
        with ledger.writing(threshold) as append:
            for result in engine.search_all(left):
                append(left[result.board_class], Record(round(result.seconds, 3), result.boards))
    write_whole(files.receipt_of(shard), f"bounded {len(left)} of {len(rows)} classes\n")


def verify(proof: Proof, files: Files) -> None:
    _unchanged_words(proof, files)
    claim, words = Plan.read(files.plan).claim, read_sealed(files.words)
    lengths = map(len, words_in(words, claim.subject.alphabet))
    wordlist: certificates.Wordlist = {
        "name": require_description(proof.folder).settings.wordlist,
        "sha256": proof.words_sha256,
        "playable_words": sum(length >= proof.settings.scoring.min_length for length in lengths),
    }
    climbed = None if proof.settings.min_score else json.loads(read_sealed(files.climb))["board"]
    records = read_records(proof.ledger, claim)
    if top := proof.settings.top:
        # The climb could only set a threshold that was sure to be low enough.
        scores = [*record.boards.values() for record in records.values()]
        claim = replace(claim, threshold=max(claim.threshold, nth_best(scores, top)))
    certificate = certify(claim, records, words, wordlist, None if top else climbed)
    check_climb(claim, certificate, read_sealed(files.met))
    replace(proof, threshold=claim.threshold).save()
    certificates.publish(proof.folder, certificate)
    write_whole(files.boards, ranked_lines(certificates.boards_of(certificate)))
    write_whole(files.certificate, certificates.text_of(certificate))
    print(certificates.statement(certificate), file=sys.stderr)


def report(proof: Proof, files: Files) -> None:
    write_report(proof, files)


def _unchanged_words(proof: Proof, files: Files) -> Lexicon:
    lexicon = Lexicon.load(str(files.wordlist), proof.settings.reading, quiet=True)
    if lexicon.sha256 != proof.words_sha256:
        raise BoggleError(f"{files.wordlist} changed during the run; run the same command again")
    return lexicon


def _read_met(path: Path) -> NDArray[np.void]:
    met: NDArray[np.void] = np.load(io.BytesIO(read_sealed(path)))
    return met


def _read_trie(path: Path) -> Trie:
    """Mapped into memory, so that the jobs on one machine share it."""
    read_sealed(path)
    nodes: Trie = np.load(path, mmap_mode="r")
    return nodes
