"""CPU time and memory of commands, and the way that figures are reported."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

BOGGLE = [sys.executable, "-P", "-m", "boggle"]
RATIOS = Path("build/speedups.json")


@dataclass(frozen=True)
class Measured:
    cpu: float  # seconds, with those of its children
    wall: float
    megabytes: float  # of its largest process
    output: str


def run(
    command: Sequence[object], stdin: Path | None = None, cwd: Path | None = None, **env: str
) -> Measured:
    with TemporaryFile("w+") as output, (stdin or Path(os.devnull)).open() as source:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=source,
            stdout=output,
            stderr=subprocess.DEVNULL,
            cwd=cwd,
            env=os.environ | env,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        if status:
            raise SystemExit(f"failed: {' '.join(map(str, command))}")
        output.seek(0)
        return Measured(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 977, output.read())


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def report(what: str, figure: str) -> None:
    print(f"{what:58}{figure}", flush=True)


def compare(what: str, ours: float, peers: float | None, unit: str) -> None:
    """Reports a cost beside the peer's, and keeps the ratio for the plot."""
    if peers is None:
        return report(what, f"{ours:.4g} {unit}")
    report(what, f"{ours:.4g} {unit}; peer {peers:,.5g} {unit}; {peers / ours:.1f} times less")
    kept = json.loads(RATIOS.read_text()) if RATIOS.exists() else {}
    RATIOS.parent.mkdir(exist_ok=True)
    RATIOS.write_text(json.dumps(kept | {what: peers / ours}))
