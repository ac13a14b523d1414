import json
import os
import shlex
import shutil
import subprocess

import pytest
from conftest import BOGGLE, boggle, outside_file, refusal, wordlist
from proofs import forget, results, rewritten, snakemake, stamps

import boggle as api
from boggle.proof.proof import Proof
from boggle.system.storage import BUNDLE


def test_plain_snakemake_finds_the_published_3x3_boards(tmp_path):
    config = ["--config", "size=33", f"wordlist={wordlist('enable2k')}", "min_score=500"]
    assert "no 3x3 board beats deslatper (545" in snakemake(*config, cwd=tmp_path)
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
    assert rewritten(out, before) == ["boards.txt", "met.npy"]

    before = stamps(out)
    done = boggle(*arguments, "--min-score", 5000)
    assert rewritten(out, before) == ["boards.txt", "plan.npz"]
    assert "26 classes are reused" in done.stderr
    assert "No 3x3 board scores 5000 or more" in done.stderr
    assert "Proven" not in done.stderr
    assert done.stdout == ""
    assert json.loads((out / "certificate.json").read_text())["best_score"] is None

    before = stamps(out)
    boggle(*arguments)
    assert rewritten(out, before) == ["boards.txt"]
    assert results(out) == results(finished[0])


def test_new_rules_throw_no_shard_away(copy, tmp_path):
    release = tmp_path / "release"
    for name in ("rules", "profiles"):
        shutil.copytree(BUNDLE / name, release / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(BUNDLE / name, release)
    rule = release / "rules/bound.smk"
    rule.write_text(rule.read_text().replace("--shard ", "--shard="))
    options = ["--configfile", "config.yaml"]
    said = snakemake(*options, cwd=copy[0] / "work", snakefile=release / "Snakefile")
    assert "Nothing to be done" in said


def test_reading_the_snakefile_changes_nothing(copy):
    out, files = copy[0], Proof.open(copy[0]).files
    forget(out, 1)
    files.trie.write_bytes(b"torn")

    def contents():
        return {
            p: p.read_bytes() for p in out.rglob("*") if p.is_file() and ".snakemake" not in p.parts
        }

    before = contents()
    for option in ("--dry-run", "--list-rules", "--dag"):
        snakemake(option, "--configfile", "config.yaml", cwd=out / "work")
    assert contents() == before


def test_each_stage_runs_by_hand(unfinished, finished):
    out = unfinished[0]
    for path in Proof.open(out).files.prepared:
        path.unlink()
    for stage in ("normalize", "trie", "seed", "partition"):
        boggle("stage", stage, out)
    assert "not all 26^9" in refusal("stage", "verify", out)
    assert "shards 0 to 2" in refusal("stage", "bound", out, "--shard", 3)
    for shard in (0, 1):
        boggle("stage", "bound", out, "--shard", shard)
    for stage in ("verify", "report"):
        boggle("stage", stage, out)
    assert results(out) == results(finished[0])


def test_snakemakes_rate_limiter_is_switched_off(tmp_path):
    """The rules reach into the scheduler for this, which a new Snakemake may rearrange."""
    probe = "onsuccess:\n    print('limiter:', workflow.scheduler.job_rate_limiter)\n"
    (tmp_path / "Snakefile").write_text(f"include: {str(BUNDLE / 'Snakefile')!r}\n{probe}")
    said = snakemake("all", "--config", "size=2x2", cwd=tmp_path, snakefile="Snakefile")
    assert "limiter: None" in said


def test_the_current_folder_and_the_home_folder_do_not_matter(unfinished, finished, tmp_path):
    (tmp_path / "profiles/default").mkdir(parents=True)
    for name in ("default", "profiles/default/config.yaml"):
        (tmp_path / name).write_text("no-such-option: [")
    home = {"HOME": str(tmp_path / "default"), "XDG_CACHE_HOME": str(tmp_path / "default")}
    boggle(*unfinished[1], cwd=tmp_path, env=os.environ | home)
    assert results(unfinished[0]) == results(finished[0])


def test_plain_snakemake_refuses_braces_in_one_line(tmp_path):
    assert "braces" in snakemake("--config", "out=a{x}", cwd=tmp_path, status=1)


def test_a_dry_run_into_a_closed_pipe():
    command = shlex.join([*BOGGLE, "prove", "--size", "4x4", "--dry-run"])
    done = subprocess.run(f"{command} | head -1", shell=True, capture_output=True, text=True)
    assert done.stdout
    assert done.stderr == ""


def test_several_proofs_skip_a_list_that_is_absent(tmp_path):
    (tmp_path / "two.yaml").write_text("proofs: [{size: 2x2}, {size: 2x2, wordlist: nowhere}]")
    assert "the word list nowhere is not here" in snakemake(
        "--configfile", "two.yaml", cwd=tmp_path
    )
    assert (tmp_path / "results/scowl-2x2/certificate.json").exists()


def test_the_api_proves_with_the_climbs_score_as_threshold(tmp_path, list_of):
    words = list_of("tea\neat\nate\nquit\nquite\nquiet\n")
    certificate = api.prove(size="2x2", wordlist=words, scoring={3: 1, 5: 7}, out=tmp_path / "p")
    assert certificate["threshold"] == certificate["best_score"] == 15
    assert [entry["board"] for entry in certificate["boards"]] == ["eiqt", "eitq", "eqti"]


def test_a_dry_run_lists_the_shards_and_writes_nothing(tmp_path):
    done = boggle("prove", "--size", "4x4", "--dry-run", cwd=tmp_path)
    assert ["bound", "500"] in [line.split() for line in done.stdout.splitlines()]
    assert list(tmp_path.iterdir()) == []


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
        (["--snakemake=--x 'a"], "no closing quotation"),
        (["--for", "8"], "such as 8h"),
        (["--out", "~nobody-at-all/x", "--wordlist", "~nobody-at-all/x.txt"], "no word list"),
    ],
)
def test_bad_settings_are_refused(tmp_path, list_of, options, cause):
    list_of("12\n34\n", "numbers.txt")
    list_of("min_scor: 5", "misspelt.yaml")
    assert cause in refusal("prove", *options, cwd=tmp_path)
