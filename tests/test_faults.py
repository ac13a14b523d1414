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
    pages,
    results,
    rewritten,
    saved_lines,
    small_list,
    stamps,
    start,
    wait_for,
)

from boggle.proof.proof import Proof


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
    job, _ = catch_a_job(run)
    os.killpg(run.pid, signal.SIGINT)
    job.resume()
    _, errors = run.communicate()
    assert run.returncode == 130
    assert errors.strip().endswith("boggle: interrupted")
    assert_recovers(out, arguments, finished)


def test_a_killed_job(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    job, shard = catch_a_job(run)
    assert shard in json.loads(boggle("status", out, "--json").stdout)["running"]
    job.kill()
    assert f"shard {shard} failed" in run.communicate()[1]
    status = json.loads(boggle("status", out, "--json").stdout)
    assert [failure["shard"] for failure in status["failed"]] == [shard]
    assert len(status["done"]) == SHARDS - 1
    assert 0 < status["share_done"] <= 1
    before = stamps(out)
    assert_recovers(out, arguments, finished)
    assert rewritten(out, before) == [f"{shard}.done", "boards.txt"]


def test_a_killed_run(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    catch_a_job(run)
    family = run.children(recursive=True)
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate()
    psutil.wait_procs(family, timeout=2)
    shutil.rmtree(out / "work")
    assert_recovers(out, arguments, finished)


def test_a_job_that_outlives_its_run(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    job, _ = catch_a_job(run)
    for process in [*run.children(), run]:
        process.kill()
    run.communicate()
    again = start(*arguments)
    job.resume()
    again.communicate()
    assert results(out) == results(finished[0])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_job_out_of_memory(unfinished, finished):
    out, arguments = unfinished
    # While its state is locked, the job waits just short of taking its memory.
    with Proof.open(out).files.state_of(1).open("w") as state:
        fcntl.flock(state, fcntl.LOCK_EX)
        run = start(*arguments)
        job = wait_for(lambda: process_with_open(run, "/1.state"))
        limit = job.memory_info().vms + 30 * 10**6
        resource.prlimit(job.pid, resource.RLIMIT_AS, (limit, limit))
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
    job, _ = catch_a_job(run)
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(40_000_000))
    job.resume()
    assert "is full" in run.communicate()[1]
    (small_disk / "filler").unlink()
    assert_recovers(out, arguments, finished)


def test_damaged_files_are_redone_and_no_others(copy, finished):
    out, arguments = copy
    files, (page,) = Proof.open(out).files, pages(out)
    sound = saved_lines(out)
    page.write_bytes(page.read_bytes().replace(b"\nq ", b"\nq 1")[:-4])
    for path in (files.trie, files.plan):
        path.write_bytes(path.read_bytes()[:-80])
    before = stamps(out)
    assert "24 classes are reused" in boggle(*arguments).stderr
    assert results(out) == results(finished[0])
    assert {"trie.npy", "plan.npz"} <= set(rewritten(out, before))
    assert "words.txt" not in rewritten(out, before)
    assert len(sound & saved_lines(out)) >= 24


def test_a_time_limit_stops_cleanly(tmp_path):
    done = boggle("prove", "--size", "3x4", "--min-score", 1800, "--for", "9s", "--out", tmp_path)
    assert "Proven" not in done.stderr
    assert "goes on" in done.stderr
    status = json.loads(boggle("status", tmp_path, "--json").stdout)
    assert status["left"]
    assert status["running"] == status["failed"] == []
    assert not any(page.name.startswith("open-") for page in pages(tmp_path))
    assert len(saved_lines(tmp_path)) == status["classes_done"]


def test_a_word_list_edited_in_mid_run(unfinished, finished, tmp_path):
    out, _ = unfinished
    words = tmp_path / "small.txt"
    words.write_text(small_list())
    arguments = ["prove", *OPTIONS, "--wordlist", words, "--out", out]
    run = start(*arguments)
    job, _ = catch_a_job(run)
    words.write_text(small_list() + "zzz\n")
    job.resume()
    assert "changed during the run" in run.communicate()[1]
    words.write_text(small_list())
    assert_recovers(out, arguments, finished)


def test_a_second_run_in_the_same_folder_is_refused(unfinished, finished):
    out, arguments = unfinished
    run = start(*arguments)
    job, _ = catch_a_job(run)
    assert "another run" in refusal(*arguments, "--min-score", 270)
    job.resume()
    run.communicate()
    assert results(out) == results(finished[0])


def test_two_runs_that_start_together_never_swap_their_proofs(tmp_path):
    runs = {size: start("prove", "--size", size, "--out", tmp_path) for size in ("2x2", "2x3")}
    for size, run in runs.items():
        errors = run.communicate()[1]
        assert (f"no {size} board beats" if run.returncode == 0 else "another run") in errors


def test_a_file_system_without_locks(unfinished, finished, list_of):
    refuse = "def flock(*_): raise OSError(errno.ENOSYS, 'Function not implemented')"
    hook = list_of(f"import errno, fcntl\n{refuse}\nfcntl.flock = flock\n", "sitecustomize.py")
    done = boggle(*unfinished[1], env=os.environ | {"PYTHONPATH": str(hook.parent)})
    assert "has no locks" in done.stderr
    assert results(unfinished[0]) == results(finished[0])
