"""A small proof that takes real work, and ways to watch a run of it."""

import subprocess
import time
from contextlib import suppress

import psutil
from conftest import BOGGLE

from boggle.proof.folder import Proof
from boggle.proof.shard import read_journal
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
        for pattern in ("*.txt", "*.npy", "*.parquet", "*.jsonl")
        for path in out.glob(f"work/*/{pattern}")
    }


def rewritten(out, before):
    return sorted(path.name for path, stamp in stamps(out).items() if before.get(path) != stamp)


def start(*arguments):
    command = [*BOGGLE, *map(str, arguments)]
    pipe = subprocess.PIPE
    return psutil.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True)


def wait_for(find):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with suppress(psutil.NoSuchProcess, ValueError):
            if found := find():
                return found
        time.sleep(0.005)
    raise TimeoutError


def catch_a_job(run, out):
    """Freezes a job of `run` once it has saved a class. Returns it and its shard's number."""

    def working():
        for process in run.children(recursive=True):
            words = process.cmdline()
            if "bound" in words and read_journal(Proof.open(out), int(words[-1])):
                process.suspend()
                if not Proof.open(out).shard(int(words[-1])).exists():
                    return process, int(words[-1])
                process.resume()

    return wait_for(working)
