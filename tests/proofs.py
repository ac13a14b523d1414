"""A small proof that takes real work, and ways to watch a run of it."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from conftest import BOGGLE

from boggle.proof.proof import Proof
from boggle.proof.schedule.plan import Plan
from boggle.system.storage import BUNDLE

SHARDS = 3
OPTIONS = ["--size", "3x3", "--min-score", "260", "--shard-count", SHARDS, "--memory-mb", "400"]


def small_list():
    words = (BUNDLE / "wordlists" / "scowl-common.txt").read_text().splitlines(keepends=True)
    return "".join(word for word in words if len(word) <= 8)


def results(out):
    return [(out / name).read_bytes() for name in ("boards.txt", "certificate.json")]


def stamps(out):
    """When each file of the stages was last written."""
    return {
        path: path.stat().st_mtime_ns
        for pattern in ("*.txt", "*.npy", "*.npz", "*.done")
        for path in out.glob(f"work/**/{pattern}")
    }


def rewritten(out, before):
    return sorted(path.name for path, stamp in stamps(out).items() if before.get(path) != stamp)


def pages(out):
    return sorted(out.glob("ledger/*/*.txt"))


def saved_lines(out):
    """They hold timings, so a class that is done again gives another line."""
    return {line for page in pages(out) for line in page.read_bytes().splitlines()[1:]}


def forget(out, *shards):
    """Takes the classes of some shards out of the ledger."""
    plan = Plan.read(Proof.open(out).files.plan)
    names = {
        n.encode() for n, shard in zip(plan.names, plan.shards, strict=True) if shard in shards
    }
    for page in pages(out):
        lines = page.read_bytes().splitlines(keepends=True)
        page.write_bytes(b"".join(line for line in lines if line.split()[0] not in names))


def snakemake(*arguments, cwd, snakefile=BUNDLE / "Snakefile", status=0):
    command = [sys.executable, "-m", "snakemake", "-s", snakefile, "--cores", "2", *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def start(*arguments, **options):
    command = [*BOGGLE, *map(str, arguments)]
    pipe = subprocess.PIPE
    return psutil.Popen(
        command, stdout=pipe, stderr=pipe, text=True, start_new_session=True, **options
    )


def wait_for(find):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with suppress(psutil.NoSuchProcess, ValueError, FileNotFoundError):
            if found := find():
                return found
        time.sleep(0.005)
    raise TimeoutError


def catch_a_job(run):
    """Freezes a job of `run` once it has saved a class. Returns it and its shard's number."""

    def has_saved(process):
        files = (Path(file.path) for file in process.open_files())
        return any(f.name.startswith("open-") and f.read_bytes().count(b"\n") > 1 for f in files)

    def working():
        for process in run.children(recursive=True):
            words = process.cmdline()
            if "bound" in words and has_saved(process):
                process.suspend()
                if has_saved(process):
                    return process, int(words[-1])
                process.resume()

    return wait_for(working)
