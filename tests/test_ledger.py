"""A finished class is never bounded again, wherever and however it was finished."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import boggle, refusal
from proofs import OPTIONS, pages, results, saved_lines, small_list

from boggle import BoggleError, Solver, merge, status, verify, withdraw
from boggle.game.grid import Size
from boggle.proof.claim.partition import Partition
from boggle.proof.claim.settings import selection_text
from boggle.proof.ledger.pages import Heading, Maker, Page, Record, read_page
from boggle.proof.schedule.plan import canonical_classes
from boggle.system import provenance

STORED = Path(__file__).parent / "stored"


def test_nothing_but_the_claim_matters(unfinished, finished, list_of):
    out = unfinished[0]
    kept = saved_lines(out)
    shutil.rmtree(out / "work")
    respelt = list_of("\ufeff" + small_list().upper().replace("\n", "\r\n"), "other name.txt")
    done = boggle("prove", *OPTIONS, "--out", out, "--wordlist", respelt, "--shard-count", 5)
    assert f"{len(kept)} classes are reused" in done.stderr
    assert kept < saved_lines(out)
    assert len(saved_lines(out)) == 26
    assert results(out) == results(finished[0])


def test_a_higher_threshold_does_not_serve_a_lower(copy):
    done = boggle(*copy[1], "--min-score", 255, "--shards", 0)
    assert "reused" not in done.stderr
    assert status(copy[0]).todo == [1, 2]


def test_a_fresh_run_bounds_everything_and_leaves_the_same_files(copy, finished):
    out, before = copy[0], saved_lines(copy[0])
    assert "reused" not in boggle(*copy[1], "--fresh").stderr
    receipts = [path.read_text() for path in out.glob("work/*/*/*.done")]
    assert sum(int(receipt.split()[1]) for receipt in receipts) == 26
    assert min(path.stat().st_mtime for path in out.glob("work/*/*/*.done")) > max(
        path.stat().st_mtime for path in finished[0].glob("work/*/*/*.done")
    )
    assert (results(out), saved_lines(out)) == (results(finished[0]), before)


def test_two_clones_with_other_shard_counts_merge_through_git(finished, tmp_path):
    def git(place, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *arguments], cwd=place, check=True, capture_output=True)

    git(tmp_path, "init", "ours")
    git(tmp_path / "ours", "commit", "--allow-empty", "-m", "Begin")
    git(tmp_path, "clone", "ours", "theirs")
    for name, count, shards in (("ours", 3, "0-1"), ("theirs", 4, "2-3")):
        options = ["--out", "proof", "--shard-count", count, "--shards", shards]
        assert "Not proven yet" in boggle(*finished[1], *options, cwd=tmp_path / name).stderr
        git(tmp_path / name, "add", "--all")
        git(tmp_path / name, "commit", "-m", "Bound a part")
    assert (
        "left: --shard-count 4 --shards 0-1\n" in boggle("status", tmp_path / "theirs/proof").stdout
    )

    git(tmp_path / "ours", "pull", "--no-rebase", "--no-edit", "../theirs")
    out = tmp_path / "ours/proof"
    assert "26 classes are reused" in boggle("prove", "--out", out).stderr
    assert results(out) == results(finished[0])
    git(tmp_path, "clone", "ours", "third")
    for path in filter(Path.is_file, (tmp_path / "third/proof").rglob("*")):
        assert str(finished[0].parent).encode() not in path.read_bytes()
        assert b"/" not in path.read_bytes()


def test_merging_folders(unfinished, finished, tmp_path):
    out, had = unfinished[0], len(saved_lines(unfinished[0]))
    assert f"added: {26 - had}." in boggle("merge", out, finished[0]).stderr
    assert merge(out, finished[0]) == 0
    assert status(out).left == ""
    assert merge(tmp_path / "new", out, finished[0]) == 26
    assert "something else" in refusal("merge", out, STORED / "format-1")


def test_records_that_disagree_are_refused_until_one_side_is_withdrawn(copy, finished, tmp_path):
    out, (path,) = copy[0], pages(copy[0])
    page, unsound = read_page(path), Maker("0123456789ab", "avx2", "a processor")
    full = max(page.records, key=lambda name: len(page.records[name].boards))
    path.write_bytes(
        replace(page, records={n: page.records[n] for n in page.records if n != full}).text()
    )
    lost = Page(replace(page.heading, maker=unsound), {full: Record(1, {})})
    path.with_name("lost.txt").write_bytes(lost.text())
    backup, before = shutil.copytree(out, tmp_path / "backup"), saved_lines(out)

    assert f"class {full} disagree" in refusal("merge", out, finished[0])
    assert saved_lines(out) == before
    assert f"1 by {unsound}" in boggle("status", out).stdout
    assert "no record" in refusal("withdraw", out, "fedcba9")
    assert withdraw(out, "0123456") == 1
    assert merge(out, backup) == 0
    assert not status(out).certified
    assert "25 classes are reused" in boggle("prove", "--out", out).stderr
    assert verify(out) == verify(finished[0])


def test_a_record_says_what_made_it(finished):
    (maker,) = status(finished[0]).makers
    assert maker == vars(Maker.here()) | {"classes": 26}
    assert re.fullmatch(r"[0-9a-f]{12}\+?|unknown", provenance.commit())
    assert os.uname().nodename not in maker.values()


def test_a_page_of_another_subject_counts_for_nothing(copy):
    (path,) = pages(copy[0])
    page = read_page(path)
    path.write_bytes(replace(page, heading=replace(page.heading, subject="3x3-0")).text())
    assert status(copy[0]).classes_done == 0


def test_a_whole_4x4_ledger_is_under_2_mb_even_in_5000_pages():
    partition = Partition.of(Size(4, 4))
    names = partition.names(canonical_classes(partition, Solver().lexicon.trie))
    maker = Maker("0123456789ab+", "avx512", "Intel(R) Xeon(R) Gold 6248R CPU @ 3.00GHz")
    heading = Heading("4x4-0123456789ab", 3500, maker)
    whole = Page(heading, dict.fromkeys(names, Record(0.123, {})))
    assert len(whole.text()) + 4999 * len(heading.line()) < 2_000_000


def test_what_is_left_is_given_as_ranges():
    assert selection_text([0, 2, 3, 4, 9, 11, 12]) == "0,2-4,9,11-12"


@pytest.mark.parametrize("name", ["proof.yaml", "certificate.json", "ledger/*/*.txt"])
def test_a_later_format_is_not_taken_for_damage(copy, name):
    (path,) = copy[0].glob(name)
    later = re.sub(r'(format"?: ?)\d', r"\g<1>99", path.read_text())
    path.write_text(later)
    assert "newer release" in refusal(*copy[1])
    assert path.read_text() == later


@pytest.mark.parametrize("stored", sorted(STORED.iterdir()), ids=lambda path: path.name)
def test_a_stored_proof_still_opens(stored, tiny):
    assert verify(stored, audit=26, wordlist=str(tiny))["best_score"] == 32


@pytest.fixture
def tiny(list_of):
    (words,) = STORED.glob("format-1/work/*/words.txt")
    return list_of(words.read_text().replace("q", "qu"), "tiny.txt")


def test_a_finished_proof_of_format_1_carries_over(tiny, tmp_path):
    assert verify(STORED / "format-1")["best_score"] == 32
    out = shutil.copytree(STORED / "format-1", tmp_path / "old")
    assert "26 classes are reused" in boggle("prove", "--out", out, "--wordlist", tiny).stderr
    shutil.rmtree(out / "work")
    assert verify(out, wordlist=str(tiny))["best_score"] == 32
    assert results(out) == results(STORED / "format-1")


def test_an_unfinished_proof_of_format_1_carries_over(tiny, tmp_path):
    out = shutil.copytree(STORED / "format-1", tmp_path / "old")
    (shard,) = out.glob("work/*/1.jsonl")
    _, sound, torn, *_ = shard.read_bytes().splitlines(keepends=True)
    shard.with_suffix(".partial").write_bytes(sound + torn[:-20])
    for path in (shard, out / "boards.txt", out / "certificate.json"):
        path.unlink()
    now = json.loads(boggle("status", out, "--json", "--wordlist", tiny).stdout)
    assert (now["classes_done"], now["makers"][0]["commit"]) == (23, "format-1")
    done = boggle("prove", "--out", out, "--wordlist", tiny, "--shard-count", 4)
    assert "23 classes are reused" in done.stderr
    assert results(out) == results(STORED / "format-1")


def test_a_certificate_of_format_1_alone_describes_its_proof(tiny, tmp_path):
    out = shutil.copytree(STORED / "format-1", tmp_path / "old", ignore=lambda *_: ["work"])
    with pytest.raises(BoggleError, match="bounds the rest"):
        verify(out, wordlist=str(tiny))
    boggle("prove", "--out", out, "--wordlist", tiny)
    assert results(out) == results(STORED / "format-1")
    assert len(list(out.glob("certificate*"))) == 1
