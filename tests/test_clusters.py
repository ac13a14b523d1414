"""The profiles as they are shipped, on a real Slurm and on stand-ins."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BOGGLE, absent, boggle, refusal
from proofs import results, start, wait_for

from boggle.system.storage import BUNDLE

HERE = Path(__file__).parent
QUICK = "--snakemake=--seconds-between-status-checks 1"
COMMANDS = ["sbatch", "squeue", "scancel", "qsub", "qstat", "qdel", "bsub", "bjobs", "bkill"]

# Cancels the first job that runs. Then interrupts a long proof, and shows what is left of it.
ON_SLURM = """
(until job=$(squeue --noheader --states running --format %i | head -1); [ -n "$job" ]
do sleep 0.1; done; scancel "$job") &
"$@" || exit
squeue --noheader --states all --format 'ended: %T %m' >&2
"$@" --size 3x4 --min-score 300 --shard-count 6 --out "$LONG" &
until [ "$(squeue --noheader | wc -l)" = 6 ]; do sleep 0.1; done
kill $!; wait $!
echo "left: $(squeue --noheader --states pending,running | wc -l)" >&2
"""


def test_a_real_slurm_without_accounting(unfinished, finished, tmp_path):
    if not shutil.which("slurmctld") or os.geteuid():
        absent("Slurm, or the root user that its daemons need,")
    out = unfinished[0].rename(tmp_path / "a proof")
    prove = [*BOGGLE, *map(str, finished[1]), "--out", out, "--profile", "slurm", QUICK]
    command = ["sh", HERE / "with-slurm.sh", "sh", "-c", ON_SLURM, "-", *prove]
    environment = os.environ | {"LONG": str(tmp_path / "long")}
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, env=environment)
    assert done.returncode == 0, done.stderr
    assert "ended: CANCELLED 650M" in done.stderr
    assert "1300M" in done.stderr
    assert "left: 0" in done.stderr
    assert results(out) == results(finished[0])


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        (folder / "queue").mkdir(parents=True)
        for name in COMMANDS:
            line = f"""exec '{sys.executable}' -I '{HERE}/scheduler.py' '{folder}' {name} "$@" """
            (folder / name).write_text(f"#!/bin/sh\n{line}\n")
            (folder / name).chmod(0o755)
        self.environment = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}

    def misbehave(self, **faults):
        for fault, count in faults.items():
            (self.folder / fault).write_text(str(count))

    def submitted(self):
        return (self.folder / "submitted").read_text().splitlines()

    def queue(self):
        return list(self.folder.glob("queue/*"))


@pytest.fixture
def cluster(tmp_path):
    return Cluster(tmp_path / "cluster")


@pytest.mark.parametrize(
    ("profile", "first", "second"),
    [
        ("slurm", "--mem=650 --time=15", "--mem=1300 --time=30"),
        ("generic", "mem=650mb,walltime=900", "mem=1300mb,walltime=1800"),
        ("sge", "mem_free=650M,h_rt=900", "mem_free=1300M,h_rt=1800"),
        ("lsf", "rusage[mem=650MB] -W 15", "rusage[mem=1300MB] -W 30"),
    ],
)
def test_a_lost_job_is_retried_though_the_scheduler_falls_silent(
    unfinished, finished, cluster, profile, first, second
):
    cluster.misbehave(lose=1, silent=6 if profile == "slurm" else 1)
    boggle(*unfinished[1], "--profile", profile, QUICK, env=cluster.environment)
    jobs = cluster.submitted()
    assert [first in job for job in jobs] == [True, True, False]
    assert second in jobs[2]
    assert results(unfinished[0]) == results(finished[0])


def test_a_limit_on_jobs_costs_no_attempt(unfinished, finished, cluster, tmp_path):
    """The profile is a site's own copy, as the docs describe."""
    profile = shutil.copytree(BUNDLE / "profiles/slurm", tmp_path / "site")
    with (profile / "config.yaml").open("a") as file:
        file.write("default-resources: { slurm_partition: long, slurm_account: words }\n")
    cluster.misbehave(limit=1, refuse=1)
    boggle(*unfinished[1], "--profile", profile, QUICK, env=cluster.environment)
    assert len(cluster.submitted()) == 2
    for job in cluster.submitted():
        assert "--mem=650 " in job
        assert "--partition=long --account=words" in job
    assert results(unfinished[0]) == results(finished[0])


def test_a_scheduler_that_refuses_everything_ends_the_run(unfinished, cluster):
    cluster.misbehave(refuse=999)
    line = refusal(*unfinished[1], "--profile", "lsf", QUICK, env=cluster.environment)
    assert "refuses our jobs: job violates the site's policy" in line


@pytest.mark.parametrize(("profile", "asking"), [("slurm", "squeue"), ("generic", "qstat")])
def test_ctrl_c_during_a_sweep_cancels_every_job(copy, cluster, profile, asking):
    cluster.misbehave(hold=1)
    options = ["--fresh", "--shard-count", 20, "--profile", profile, QUICK]
    run = start(*copy[1], *options, env=cluster.environment)
    wait_for(lambda: len(cluster.queue()) == 20)
    (cluster.folder / f"in-{asking}").unlink(missing_ok=True)
    wait_for((cluster.folder / f"in-{asking}").exists)
    os.killpg(run.pid, signal.SIGINT)
    wait_for(lambda: [*cluster.folder.glob("in-scancel"), *cluster.folder.glob("in-qdel")])
    os.killpg(run.pid, signal.SIGINT)
    run.communicate()
    assert run.returncode == 130
    assert cluster.queue() == []


def test_a_bundled_profile_is_found_by_name(copy):
    assert "Proven" in boggle(*copy[1], "--profile", "local").stderr
