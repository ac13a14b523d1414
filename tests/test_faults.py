"""After any fault, the same command redoes only what is missing, and ends in the same bytes."""

import fcntl
import json
import os
import resource
import shutil
import signal

import psutil
import pytest
from conftest import absent, boggle, refusal
from proofs import (
    OPTIONS,
    SHARDS,
    catch_a_job,
    results,
    rewritten,
    small_list,
    stamps,
    start,
    wait_for,
)

from boggle.proof.folder import Proof


@pytest.fixture
def unfinished(copy):
    """A proof that has lost two shards, and still has its old certificate."""
    for shard in Proof.open(copy[0]).shards[1:]:
        shard.unlink()
    return copy


def saved_lines(out):
    """They hold timings, so a class that is done again gives another line."""
    files = [*out.glob("work/*/*.partial"), *out.glob("work/*/*.jsonl")]
    return {line for path in files for line in path.read_bytes().split(b"\n") if b'"}' in line}


def assert_recovers(out, arguments, finished):
    assert not (out / "certificate.json").exists()
    assert not (out / "boards.txt").exists()
    saved = saved_lines(out)
    boggle(*arguments)
    assert results(out) == results(finished[0])
    assert saved
    assert saved <= saved_lines(out)


def test_ctrl_c(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    job, _ = catch_a_job(run, out)
    os.killpg(run.pid, signal.SIGINT)
    job.resume()
    _, errors = run.communicate()
    assert run.returncode == 130
    assert errors.strip().endswith("boggle: interrupted")
    assert_recovers(out, arguments, finished)


def test_a_killed_job(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    job, shard = catch_a_job(run, out)
    assert shard in json.loads(boggle("status", out, "--json").stdout)["running"]
    job.kill()
    assert f"shard {shard} failed" in run.communicate()[1]
    status = json.loads(boggle("status", out, "--json").stdout)
    assert [failure["shard"] for failure in status["failed"]] == [shard]
    assert len(status["done"]) == SHARDS - 1
    assert 0 < status["share_done"] <= 1
    before = stamps(out)
    assert_recovers(out, arguments, finished)
    assert rewritten(out, before) == [f"{shard}.jsonl"]


def test_a_killed_run(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    catch_a_job(run, out)
    family = run.children(recursive=True)
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate()
    psutil.wait_procs(family, timeout=2)
    assert_recovers(out, arguments, finished)


def test_a_job_that_outlives_its_run(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    job, _ = catch_a_job(run, out)
    for process in [*run.children(), run]:
        process.kill()
    run.communicate()
    again = start(*arguments)
    job.resume()
    again.communicate()
    assert results(out) == results(finished[0])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_job_out_of_memory(copy, finished):
    out, arguments = copy
    proof = Proof.open(out)
    proof.shard(1).unlink()
    # While the journal is locked, the job waits just short of taking its memory.
    with proof.journal(1).open("w") as journal:
        fcntl.flock(journal, fcntl.LOCK_EX)
        run = start(*arguments)
        job = wait_for(lambda: process_with_open(run, ".partial"))
        resource.prlimit(job.pid, resource.RLIMIT_AS, (2**20, 2**20))
    assert "out of memory" in run.communicate()[1]
    assert "shard 1: out of memory" in boggle("status", out).stdout
    assert_recovers(out, arguments, finished)


def process_with_open(run, suffix):
    for process in run.children(recursive=True):
        if any(file.path.endswith(suffix) for file in process.open_files()):
            return process


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if os.system(f"mount -t tmpfs -o size=30m test '{disk}' 2> /dev/null"):
        absent("the right to mount a small disk")
    yield disk
    os.system(f"umount -l '{disk}'")


def test_a_full_disk(unfinished, finished, small_disk):
    out = shutil.copytree(unfinished[0], small_disk / "proof")
    arguments = [*finished[1], "--out", out]
    run = start(*arguments)
    job, _ = catch_a_job(run, out)
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(40_000_000))
    job.resume()
    assert "is full" in run.communicate()[1]
    (small_disk / "filler").unlink()
    assert_recovers(out, arguments, finished)


def test_damaged_files_are_redone_and_no_others(copy, finished):
    out, arguments = copy
    proof = Proof.open(out)
    truncated, altered, _ = proof.shards
    truncated.write_bytes(truncated.read_bytes()[:-40])
    altered.write_bytes(altered.read_bytes().replace(b'"states": ', b'"states": 1', 1))
    proof.trie.write_bytes(proof.trie.read_bytes()[:-8] + bytes(8))
    before, sound = stamps(out), saved_lines(out)
    boggle(*arguments)
    assert results(out) == results(finished[0])
    assert "2.jsonl" not in rewritten(out, before)
    assert len(sound - saved_lines(out)) == 1


def test_a_deleted_shard_and_another_proofs_shard_are_redone(copy, finished):
    out, arguments = copy
    ours = Proof.open(out)
    boggle(*arguments, "--min-score", 270, "--shards", 0)
    assert not ours.certificate.exists()
    shutil.copy(Proof.open(out).shard(0), ours.shard(0))
    ours.shard(1).unlink()
    before = stamps(out)
    boggle(*arguments)
    assert results(out) == results(finished[0])
    assert rewritten(out, before) == ["0.jsonl", "1.jsonl"]


def test_a_word_list_edited_in_mid_run(unfinished, finished, tmp_path):
    out, _ = unfinished
    words = tmp_path / "small.txt"
    words.write_text(small_list())
    arguments = ["prove", *OPTIONS, "--wordlist", words, "--out", out]
    run = start(*arguments)
    job, _ = catch_a_job(run, out)
    words.write_text(small_list() + "zzz\n")
    job.resume()
    assert "changed during the run" in run.communicate()[1]
    words.write_text(small_list())
    assert_recovers(out, arguments, finished)


def test_a_second_run_in_the_same_folder_is_refused(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    job, _ = catch_a_job(run, out)
    assert "another run" in refusal(*arguments, "--min-score", 270)
    job.resume()
    run.communicate()
    assert results(out) == results(finished[0])
