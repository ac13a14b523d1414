from dataclasses import replace
from itertools import product
from math import ceil
from pathlib import Path

import numpy as np
import pytest
from conftest import boggle, refusal
from proofs import pages

from boggle import BoggleError, Solver, verify
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.proof.check import certificate
from boggle.proof.check.audit import Audit
from boggle.proof.check.coverage import count_covered
from boggle.proof.check.verification import certify, check_climb
from boggle.proof.claim.claim import Claim, Subject
from boggle.proof.claim.partition import Partition
from boggle.proof.ledger.pages import Record, read_page
from boggle.proof.proof import Proof
from boggle.proof.schedule.plan import canonical_classes
from boggle.search import engine
from boggle.search.classes import BoardClass

PEER_BUCKETS = "aeijou bcdfgmpqvwxz hklnrsty, corner:aeiosuy bcdfghjklmnpqrtvwxz"


def rows_of(classes):
    return np.array([BoardClass.parse(text).letters for text in classes], np.uint32)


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
    partition = Partition.of(size, buckets)
    classes = canonical_classes(partition, Solver().lexicon.trie)
    assert len(classes) == count
    assert count_covered(size, classes) == 26**size.cells
    assert count_covered(size, partition.classes(partition.names(classes))) == 26**size.cells


def test_coverage_counts_what_listing_the_boards_does():
    size, classes = Size(2, 2), ["ab ab c c", "ab c c ab", "c c c c", "ab de c c"]
    boards = {board for text in classes for board in product(*text.split())}
    images = {tuple(board[cell] for cell in cells) for board in boards for cells in size.symmetries}
    assert count_covered(size, rows_of(classes)) == len(images)


@pytest.mark.parametrize("classes", [["a b c d", "b a d c"], ["a b c d", "ab b c d"]])
def test_overlapping_classes_are_refused(classes):
    with pytest.raises(BoggleError, match="the ledger"):
        count_covered(Size(2, 2), rows_of(classes))


def test_a_finished_proof_passes_its_audit_anywhere(copy):
    done = boggle("verify", copy[0], "--audit", 6, "--climbs", 1, "--redo-listed", "--seed", 0)
    assert done.stdout == (copy[0] / "boards.txt").read_text()
    assert all(said in done.stderr for said in ("of 6 classes", "No climb", "again", "Proven"))


DAMAGE = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b"a", b"b", 1)),
    "doubled": lambda path: path.write_bytes(path.read_bytes() * 2),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_any_file_is_named(copy, damage):
    out = copy[0]
    harmful = [out / "boards.txt", out / "certificate.json"]
    for path in harmful if damage == "doubled" else [*harmful, *pages(out)]:
        whole = path.read_bytes()
        DAMAGE[damage](path)
        with pytest.raises(BoggleError, match=path.name if path in harmful else "ledger"):
            verify(out)
        path.write_bytes(whole)


def test_a_clone_is_checked_from_its_ledger_and_its_list(clone, finished, list_of):
    out, environment = clone
    assert "Proven" in boggle("verify", out, env=environment).stderr
    assert "no word list 'small'" in refusal("verify", out)
    assert "Proven" in boggle("verify", out, "--wordlist", finished[0].parent / "small.txt").stderr
    assert "does not have the words" in refusal("verify", out, "--wordlist", list_of("cat"))
    assert not (out / "work").exists()


def test_faults_of_the_engine_are_caught(finished):
    proof = Proof.open(finished[0])
    stated = certificate.read(proof.folder)
    best, words = stated["boards"][0]["board"], proof.files.words.read_bytes()

    def certified(**changes):
        records = proof.ledger.finished(proof.threshold)
        for name, record in records.items():
            if best in record.boards:
                boards = {b: s for b, s in (record.boards | changes).items() if s}
                records[name] = Record(0, boards)
        return certify(proof.claim, records, words, stated["wordlist"])

    assert certified() == stated
    with pytest.raises(BoggleError, match="it scores"):
        certified(**{best: 9999})
    with pytest.raises(BoggleError, match=f"{best} .* one move from a listed board"):
        certified(**{best: 0})
    with pytest.raises(BoggleError, match="the climb met"):
        check_climb(
            proof.claim, stated | {"boards": stated["boards"][1:]}, proof.files.met.read_bytes()
        )


@pytest.mark.parametrize(("size", "threshold"), [("3x3", 634), ("3x4", 1876), ("4x4", 4311)])
def test_the_audit_fails_an_engine_whose_bounds_are_2_percent_too_low(size, threshold, monkeypatch):
    """The classes are as a sound engine leaves them, so only their parts can tell."""
    lexicon, sound = Solver().lexicon, engine.tree_units
    subject = Subject(lexicon.sha256, Scoring.of().steps, Partition.of(Size.parse(size)))
    records = dict.fromkeys(subject.partition.names(subject.partition.all_classes()), Record(0, {}))

    def too_low(*game):
        return replace(sound(*game), target=ceil(sound(*game).target / 0.98))

    monkeypatch.setattr(engine, "tree_units", too_low)
    monkeypatch.setattr(Audit, "_against_record", lambda *_: None)
    for seed in range(3):
        with pytest.raises(BoggleError, match="the audit of class"):
            Audit(Claim(subject, threshold), bytes(lexicon.text), records, seed).run(10)


def test_when_too_many_boards_tie_one_of_them_is_proven_best(list_of, tmp_path):
    done = boggle("prove", "--wordlist", list_of("cat\n"), "--out", tmp_path / "p")
    board, score = done.stdout.split(": ")
    assert Solver(list_of("cat\n")).score(board) == int(score) == 1
    assert f"Proven: no 3x3 board beats {board}" in done.stderr
    assert verify(tmp_path / "p")["best_score"] == 1


@pytest.mark.parametrize("asked", [{"audit": 26}, {"redo_listed": True}], ids=str)
def test_the_audit_notices_a_board_in_the_wrong_class(copy, asked):
    (path,) = pages(copy[0])
    page = read_page(path)
    full = max(page.records, key=lambda name: len(page.records[name].boards))
    page.records[full], page.records["q"] = page.records["q"], page.records[full]
    path.write_bytes(page.text())
    with pytest.raises(BoggleError, match="the audit of class"):
        verify(copy[0], seed=0, **asked)


def test_a_climb_finds_boards_that_were_lost_with_all_their_neighbors(clone, finished):
    proof = Proof.open(clone[0], wordlist=str(finished[0].parent / "small.txt"))
    for path in pages(clone[0]):
        page = read_page(path)
        page.records.update(dict.fromkeys(page.records, Record(0, {})))
        path.write_bytes(page.text())
    stated = certificate.read(proof.folder) | {"boards": [], "best_score": None}
    certificate.publish(proof.folder, stated)
    assert verify(clone[0], wordlist=proof.settings.wordlist) == stated
    with pytest.raises(BoggleError, match=r"a climb met \w+, which reaches the threshold"):
        verify(clone[0], climbs=1, seed=0, wordlist=proof.settings.wordlist)
