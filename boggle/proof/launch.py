"""Runs the Snakefile for one proof."""

import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import psutil
import yaml

from boggle.errors import BoggleError
from boggle.proof import certificate as certificates
from boggle.proof.certificate import Certificate
from boggle.proof.folder import Proof
from boggle.proof.settings import Config, complete
from boggle.proof.status import Status, Watcher, last_line
from boggle.proof.workflow import lock
from boggle.system.parallel import usable_cores
from boggle.system.storage import BUNDLE, write_whole
from boggle.words.catalogue import locate

LOOK_SHARE = 0.001  # of the time, at most, goes on looking at the progress
FULL_DISK_BYTES = 100_000


def prove(*, cores: int | None = None, profile: str | None = None, **config: Any) -> Certificate:
    """Proves what the keys of config.yaml say, or finishes doing so."""
    if config.get("only") is not None:
        raise BoggleError("a part of the shards proves nothing; leave out `only`")
    launch = Launch(config, cores, profile)
    launch.run()
    return certificates.read(launch.proof.out)


class Launch:
    def __init__(
        self,
        config: Config,
        cores: int | None = None,
        profile: str | None = None,
        options: Sequence[str] = (),
    ) -> None:
        """`options` go to Snakemake as they are."""
        config = complete({k: str(v) if isinstance(v, Path) else v for k, v in config.items()})
        if config["proofs"]:
            raise BoggleError("to run several proofs at once, use snakemake --configfile")
        proof = Proof.from_config(config)
        # Snakemake works inside the folder, wherever that is.
        inside = config | {"out": ".", "wordlist": str(locate(proof.settings.wordlist).absolute())}
        self.proof = replace(proof, config=inside)
        self.log = proof.work / "snakemake.log"
        fitting = psutil.virtual_memory().available // (proof.settings.memory_mb * 10**6)
        self.cores = cores or max(min(usable_cores(), fitting), 1)
        self._options = [
            *(["--profile", _profile_folder(profile)] if profile else []),
            *(["--cores", str(self.cores)] if cores or not profile else []),
            *options,
        ]

    def dry_run(self) -> int:
        """Lets Snakemake print its plan, and returns its exit status."""
        with TemporaryDirectory() as scratch:
            folder = self.proof.out if self.proof.work.exists() else Path(scratch)
            return self._start(folder, Path(scratch, "config.yaml"), None, "--dry-run").wait()

    def run(self, show: Callable[[Status], None] | None = None) -> Status:
        """Raises BoggleError, naming the first cause, if any job fails."""
        lock(self.proof.out).close()
        with self.log.open("wb") as log:
            snakemake = self._start(self.proof.out, self.proof.work / "config.yaml", log)
        try:
            self._follow(snakemake, show)
        finally:
            _stop(snakemake)
        status = Watcher(self.proof, self.proof.settings.only).look()
        if snakemake.returncode:
            raise BoggleError(f"{self._cause(status)} (log: {self.log})")
        return status

    def _follow(
        self, snakemake: subprocess.Popen[bytes], show: Callable[[Status], None] | None
    ) -> None:
        watcher, pause = Watcher(self.proof, self.proof.settings.only), 1.0
        while snakemake.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                snakemake.wait(pause)
            started = time.process_time()
            # A damaged file that is about to be made again is no reason to stop.
            with suppress(BoggleError, FileNotFoundError):
                if show:
                    show(watcher.look())
            pause = min(max((time.process_time() - started) / LOOK_SHARE, 1), 15)

    def _start(
        self, folder: Path, config: Path, log: IO[bytes] | None, *options: str
    ) -> subprocess.Popen[bytes]:
        write_whole(config, yaml.safe_dump(dict(self.proof.config)))
        command = [sys.executable, "-P", "-m", "snakemake", "-s", str(BUNDLE / "Snakefile")]
        command += ["--configfile", str(config.absolute()), "--directory", str(folder.absolute())]
        command += [*self._options, *options]
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _cause(self, status: Status) -> str:
        if shutil.disk_usage(self.proof.work).free < FULL_DISK_BYTES:
            return f"the disk that holds {self.proof.out} is full"
        started = (self.proof.work / "config.yaml").stat().st_mtime
        logs = [self.log, *self.proof.work.glob("*.log"), *self.proof.work.glob("*/*.log")]
        for log in logs:
            if log.stat().st_mtime >= started:
                for line in log.read_text(errors="replace").splitlines():
                    if line.startswith("boggle: "):
                        return line.removeprefix("boggle: ")
        if status.failed:
            first = status.failed[0]
            return f"shard {first.shard} failed: {first.cause}; the same command goes on from here"
        return f"Snakemake failed: {last_line(self.log)}"


def _profile_folder(profile: str) -> str:
    """A folder of the user's, else a bundled profile, else a name for Snakemake to look up."""
    for folder in (Path(profile), BUNDLE / "profiles" / profile, BUNDLE / profile):
        if folder.is_dir():
            return str(folder.absolute())
    return profile


def _stop(snakemake: subprocess.Popen[bytes]) -> None:
    """Interrupts it as Ctrl-C would, so that it cancels its jobs on a cluster too."""
    if snakemake.poll() is not None:
        return
    with suppress(psutil.NoSuchProcess):
        family = [psutil.Process(snakemake.pid)]
        for process in family + family[0].children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)
    snakemake.wait()
