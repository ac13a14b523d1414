import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from conftest import boggle, refusal

from boggle import BoggleError, Solver, estimate, verify
from boggle.game.grid import Size
from boggle.proof import certificate, shard
from boggle.proof.buckets import cell_groups
from boggle.proof.folder import Proof
from boggle.proof.partition import canonical_classes, classes_by_shard
from boggle.proof.verification import certify, count_covered, read_records
from boggle.search.classes import BoardClass

PEER_BUCKETS = "aeijou bcdfgmpqvwxz hklnrsty, corner:aeiosuy bcdfghjklmnpqrtvwxz"


def classes_of(size, buckets=None):
    rows = canonical_classes(size, cell_groups(size, buckets), Solver().lexicon.trie)
    return [str(BoardClass(size, tuple(row))) for row in rows.tolist()]


@pytest.mark.parametrize(
    ("size", "buckets", "count"),
    [
        ("2x4", None, 1),
        ("3x3", None, 26),
        ("3x4", None, 351),
        ("4x3", None, 351),
        ("4x4", None, 61_776),
        ("3x3", "aeiosuy bcdfghjklmnpqrtvwxz", 102),
        ("3x4", PEER_BUCKETS, 27_135),
    ],
)
def test_a_partition_covers_every_board_once(size, buckets, count):
    size = Size.parse(size)
    classes = classes_of(size, buckets)
    assert len(classes) == count
    assert count_covered(size, classes) == 26**size.cells


def test_coverage_counts_what_listing_the_boards_does():
    size, classes = Size(2, 2), ["ab ab c c", "ab c c ab", "c c c c", "ab de c c"]
    boards = {board for text in classes for board in product(*text.split())}
    images = {tuple(board[cell] for cell in cells) for board in boards for cells in size.symmetries}
    assert count_covered(size, classes) == len(images)


@pytest.mark.parametrize("classes", [["a b c d", "b a d c"], ["a b c d", "ab b c d"]])
def test_overlapping_classes_are_refused(classes):
    with pytest.raises(BoggleError, match="the plan"):
        count_covered(Size(2, 2), classes)


def test_a_finished_proof_passes_its_audit_anywhere(copy):
    done = boggle("verify", copy[0], "--audit", 6, "--seed", 0)
    assert done.stdout == (copy[0] / "boards.txt").read_text()
    assert "Proven" in done.stderr


DAMAGE = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b"a", b"b", 1)),
    "doubled": lambda path: path.write_bytes(path.read_bytes() * 2),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_any_file_is_named(copy, damage):
    proof = Proof.open(copy[0])
    settings = proof.work / "settings.json"
    for path in [*proof.early_files, proof.shard(1), proof.boards, proof.certificate, settings]:
        whole = path.read_bytes()
        DAMAGE[damage](path)
        with pytest.raises(BoggleError, match=path.name):
            verify(proof.out)
        path.write_bytes(whole)


def test_another_shard_under_this_name_is_refused(copy):
    proof = Proof.open(copy[0])
    shutil.copy(proof.shard(0), proof.shard(1))
    assert "shard 1" in refusal("verify", proof.out)


def test_faults_of_the_engine_are_caught(finished):
    proof = Proof.open(finished[0])
    best = certificate.read(proof.out)["boards"][0]["board"]

    def holder(records):
        return next(record for record in records if best in record["boards"])

    for fault, cause in [
        (lambda records: records.pop(), "the classes cover"),
        (lambda records: holder(records)["boards"].pop(best), "the climb met"),
        (lambda records: holder(records)["boards"].update({best: 9999}), "it scores"),
    ]:
        records = read_records(proof)
        fault(records)
        with pytest.raises(BoggleError, match=cause):
            certify(proof, records)


def test_the_audit_notices_a_board_in_the_wrong_class(copy):
    proof = Proof.open(copy[0])
    records = {record["letters"]: record for record in read_records(proof)}
    full, empty = (
        max(records.values(), key=lambda r: len(r["boards"])),
        records[". . . . q . . . ."],
    )
    full["boards"], empty["boards"] = {}, full["boards"]
    for number, classes in enumerate(classes_by_shard(proof)):
        proof.journal(number).write_bytes(b"".join(shard._line(proof, records[c]) for c in classes))
        shard.bound(proof, number, classes)
    with pytest.raises(BoggleError, match="the audit of class"):
        verify(proof.out, audit=26)


def test_a_later_format_is_not_taken_for_damage(copy):
    path = Proof.open(copy[0]).shard(0)
    path.write_bytes(path.read_bytes().replace(b'"format": 1', b'"format": 99'))
    assert "newer release" in refusal(*copy[1])
    assert path.exists()


def test_a_stored_proof_of_format_1_still_opens():
    stored = Path(__file__).parent / "stored" / "format-1"
    assert verify(stored, audit=26)["best_score"] == 32


def test_the_estimators_weights_are_unbiased(finished, monkeypatch):
    """Every stretch of work takes one tick of a fake clock, so the true total is known."""
    ticks = iter(range(10**9))
    monkeypatch.setattr("boggle.search.engine.time.process_time", lambda: next(ticks))
    monkeypatch.setattr("boggle.proof.estimate.MOST_DRAWS", 12)
    words = Proof.open(finished[0]).settings.wordlist
    found = estimate(size="3x3", wordlist=words, min_score=5000, budget=1000)
    assert found.draws == 12
    assert found.cpu_hours_low < found.cpu_hours < found.cpu_hours_high
    assert np.isclose(found.cpu_hours * 3600, 1 + 26, rtol=0.35)
