"""A folder describes its proof, and no run costs it a certificate or a file of the user's."""

import os
import shutil
import signal

import pytest
from conftest import boggle, refusal
from proofs import catch_a_job, results, snakemake, start

from boggle import verify


def test_a_folder_alone_says_what_to_go_on_with(clone, finished, list_of):
    out, environment = clone
    assert "no word list 'small'" in refusal("prove", "--out", out)
    assert "does not have the words" in refusal("prove", "--out", out, "--wordlist", list_of("cat"))
    assert "26 done" in boggle("status", out, env=environment).stdout
    assert "26 classes are reused" in boggle("prove", "--out", out, env=environment).stderr
    assert results(out) == results(finished[0])


def test_plain_snakemake_goes_on_with_a_folder_too(unfinished, finished, tmp_path):
    out = unfinished[0].rename(tmp_path / "proof")
    assert "reused" in snakemake("--config", "out=proof", cwd=tmp_path)
    assert results(out) == results(finished[0])


def test_a_certificate_outlasts_every_run_that_does_not_finish(clone, finished, list_of):
    out, environment = clone
    arguments = [*finished[1], "--out", out]
    assert "no playable word" in refusal("prove", "--out", out, "--wordlist", list_of("12"))
    boggle(*arguments, "--fresh", "--shards", 0)
    run = start(*arguments, "--min-length", 4, "--min-score", 215)
    job, _ = catch_a_job(run)
    os.killpg(run.pid, signal.SIGINT)
    job.resume()
    run.communicate()
    assert results(out) == results(finished[0])
    assert boggle("verify", out, env=environment).stdout.encode() == results(out)[0]


def test_a_certificate_of_another_claim_is_kept(copy, finished):
    out = copy[0]
    boggle("prove", "--size", "2x2", "--out", out)
    assert verify(out)["size"] == "2x2"
    kept = [*out.glob("boards-*.txt"), *out.glob("certificate-*.json")]
    assert [path.read_bytes() for path in kept] == results(finished[0])


@pytest.mark.parametrize(
    "name", ["boards.txt", "certificate.json", "report.html", "proof.yaml", "work/config.yaml"]
)
@pytest.mark.parametrize("in_a_proof", [False, True])
def test_the_users_files_are_never_touched(clone, name, in_a_proof):
    out = clone[0]
    if not in_a_proof:
        shutil.rmtree(out)
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text("mine: all mine")
    assert "no proof's" in refusal("prove", "--size", "2x2", "--out", out)
    assert (out / name).read_text() == "mine: all mine"
