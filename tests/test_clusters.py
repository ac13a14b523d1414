import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from conftest import BOGGLE, absent, boggle
from proofs import results

from boggle.proof.folder import Proof
from boggle.system.storage import BUNDLE

# Waits for a job to run, and cancels it.
CANCEL_ONE = """
(until job=$(squeue --noheader --states running --format %i | head -1); [ -n "$job" ]
do sleep 0.1; done; scancel "$job") &
"$@" && squeue --noheader --states all --format '%T %m' >&2
"""


def quick_profile(name, folder, **changes):
    profile = yaml.safe_load((BUNDLE / "profiles" / name / "config.yaml").read_text())
    folder.mkdir()
    changes = {key.replace("_", "-"): value for key, value in changes.items()}
    quick = {"seconds-between-status-checks": 1, "latency-wait": 2}
    (folder / "config.yaml").write_text(yaml.safe_dump(profile | quick | changes))
    return folder


def test_a_real_slurm_retries_a_cancelled_job_with_more_memory(finished, tmp_path):
    if not shutil.which("slurmctld") or os.geteuid():
        absent("Slurm, or the root user that its daemons need,")
    # This Slurm has no accounting daemon.
    profile = quick_profile(
        "slurm",
        tmp_path / "profile",
        slurm_status_command="squeue",
        slurm_no_account=True,
        slurm_init_seconds_before_status_checks=1,
    )
    out = tmp_path / "proof"
    prove = [*BOGGLE, *map(str, finished[1]), "--out", out, "--profile", profile]
    command = ["sh", Path(__file__).with_name("with-slurm.sh"), "sh", "-c", CANCEL_ONE, "-", *prove]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "CANCELLED 400M" in done.stderr
    assert "COMPLETED 800M" in done.stderr
    assert results(out) == results(finished[0])


@pytest.fixture
def mock_pbs(tmp_path):
    """Its qsub runs a job at once, without the word list, and loses the first without a trace."""
    folder = tmp_path / "bin"
    folder.mkdir()
    scripts = {
        "qsub": f"""echo "$*" >> '{folder}/jobs'; for job; do :; done
            mkdir '{folder}/lost' 2> /dev/null || BOGGLE_WORDLISTS= sh "$job" > /dev/null 2>&1
            wc -l < '{folder}/jobs'""",
        "qstat": "exit 153",
    }
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return folder


def test_the_generic_profile_submits_and_retries(copy, finished, mock_pbs, tmp_path):
    out = copy[0].rename(tmp_path / "proof")
    Proof.open(out).shard(0).unlink()
    profile = quick_profile("generic", tmp_path / "profile")
    path = {"PATH": f"{mock_pbs}:{os.environ['PATH']}"}
    boggle(*finished[1], "--out", out, "--profile", profile, env=os.environ | path)
    first, second = (mock_pbs / "jobs").read_text().splitlines()
    assert "mem=400mb,walltime=900" in first
    assert "mem=800mb,walltime=1800" in second
    assert results(out) == results(finished[0])


def test_a_bundled_profile_is_found_by_name(copy):
    assert "Proven" in boggle(*copy[1], "--profile", "local").stderr
