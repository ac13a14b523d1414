import json
import os
import shutil
import subprocess
import sys

import pytest
from conftest import boggle, outside_file, refusal, wordlist
from proofs import results, rewritten, stamps

import boggle as api
from boggle.proof.folder import Proof
from boggle.system.storage import BUNDLE


def snakemake(*arguments, cwd, snakefile=BUNDLE / "Snakefile"):
    command = [sys.executable, "-m", "snakemake", "-s", snakefile, "--cores", "2", *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_plain_snakemake_finds_the_published_3x3_boards(tmp_path):
    config = ["--config", "size=33", f"wordlist={wordlist('enable2k')}", "min_score=500"]
    snakemake(*config, cwd=tmp_path)
    expected = outside_file("expected/enable2k-3x3-min500.txt").read_text()
    assert (tmp_path / "results/enable2k-3x3-min500/boards.txt").read_text() == expected
    assert "Nothing to be done" in snakemake(*config, cwd=tmp_path)
    snakemake("--report", "all.html", *config, cwd=tmp_path)
    assert "certificate.json" in (tmp_path / "all.html").read_text()


@pytest.mark.slow
def test_the_published_3x4_boards(tmp_path):
    options = ["--size", "3x4", "--wordlist", wordlist("enable2k"), "--min-score", 1500]
    expected = outside_file("expected/enable2k-3x4-min1500.txt").read_text()
    assert boggle("prove", *options, "--out", tmp_path).stdout == expected


def test_the_bytes_depend_on_neither_cores_nor_shards_nor_instructions(finished, tmp_path):
    options = ["--out", tmp_path, "--cores", 1, "--shard-count", 1]
    done = boggle(*finished[1], *options, env=os.environ | {"BOGGLE_KERNELS": "portable"})
    assert results(tmp_path) == results(finished[0])
    assert done.stdout == (tmp_path / "boards.txt").read_text()
    assert "Proven" in done.stderr


def test_buckets_find_the_same_boards(copy, finished):
    buckets = "aeiosuy bcdfghjklmnpqrtvwxz, edge:., center:aeiou bcdfghjklmnpqrstvwxyz"
    assert boggle(*copy[1], "--buckets", buckets).stdout.encode() == results(finished[0])[0]


def test_a_change_redoes_just_what_depends_on_it(copy, finished):
    out, arguments = copy
    before = stamps(out)
    boggle(*arguments, "--seed", 1, "--memory-mb", 500)
    assert rewritten(out, before) == ["met.parquet"]

    before = stamps(out)
    done = boggle(*arguments, "--min-score", 5000)
    assert rewritten(out, before) == ["0.jsonl", "1.jsonl", "2.jsonl", "plan.parquet"]
    assert "No 3x3 board scores 5000 or more" in done.stderr
    assert "Proven" not in done.stderr
    assert done.stdout == ""
    assert json.loads((out / "certificate.json").read_text())["best_score"] is None

    before = stamps(out)
    boggle(*arguments)
    assert rewritten(out, before) == []
    assert results(out) == results(finished[0])


def test_new_rules_throw_no_shard_away(copy, tmp_path):
    release = tmp_path / "release"
    for name in ("rules", "profiles"):
        shutil.copytree(BUNDLE / name, release / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(BUNDLE / name, release)
    rule = release / "rules/bound.smk"
    rule.write_text(rule.read_text().replace("--shard ", "--shard="))
    options = ["--configfile", "work/config.yaml"]
    assert "Nothing to be done" in snakemake(*options, cwd=copy[0], snakefile=release / "Snakefile")


def test_people_can_pool_their_shards(finished, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    boggle(*finished[1], "--out", ours, "--shards", "1")
    boggle(*finished[1], "--out", theirs, "--shards", "0,2-2")
    assert not (ours / "certificate.json").exists()
    assert json.loads(boggle("status", ours, "--json").stdout)["todo"] == [0, 2]
    for shard in theirs.glob("work/*/*.jsonl"):
        shutil.copy(shard, ours / shard.relative_to(theirs))
    before = stamps(ours)
    boggle(*finished[1], "--out", ours)
    assert not any(name.endswith("jsonl") for name in rewritten(ours, before))
    assert results(ours) == results(finished[0])


def test_several_proofs_skip_a_list_that_is_absent(tmp_path):
    (tmp_path / "two.yaml").write_text("proofs: [{size: 2x2}, {size: 2x2, wordlist: nowhere}]")
    assert "the word list nowhere is not here" in snakemake(
        "--configfile", "two.yaml", cwd=tmp_path
    )
    assert Proof.open(tmp_path / "results/scowl-2x2").certificate.exists()


def test_the_api_proves_with_the_climbs_score_as_threshold(tmp_path, list_of):
    words = list_of("tea\neat\nate\nquit\nquite\nquiet\n")
    certificate = api.prove(size="2x2", wordlist=words, scoring={3: 1, 5: 7}, out=tmp_path / "p")
    assert certificate["threshold"] == certificate["best_score"] == 15
    assert [entry["board"] for entry in certificate["boards"]] == ["eiqt", "eitq", "eqti"]


def test_a_dry_run_lists_the_shards_and_writes_nothing(tmp_path):
    done = boggle("prove", "--size", "4x4", "--dry-run", cwd=tmp_path)
    assert ["bound", "500"] in [line.split() for line in done.stdout.splitlines()]
    assert list(tmp_path.iterdir()) == []


def test_somebody_elses_files_are_not_replaced(tmp_path):
    (tmp_path / "boards.txt").write_text("mine")
    assert "no proof's" in refusal("prove", "--size", "2x2", "--out", tmp_path)
    assert (tmp_path / "boards.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--size", "5x5"], "2x2 to 4x4"),
        (["--size", "three"], "ROWSxCOLUMNS"),
        (["--buckets", "abc def"], "leave out ghijk"),
        (["--buckets", ". a"], "repeat a"),
        (["--shards", "7"], "shards 0 to 1"),
        (["--scoring", "best"], "scoring 'best'"),
        (["--wordlist", "nowhere"], "no word list"),
        (["--wordlist", "numbers.txt"], "no playable word"),
        (["--config", "misspelt.yaml"], "min_scor"),
    ],
)
def test_bad_settings_are_refused(tmp_path, list_of, options, cause):
    list_of("12\n34\n", "numbers.txt")
    list_of("min_scor: 5", "misspelt.yaml")
    assert cause in refusal("prove", *options, cwd=tmp_path)
