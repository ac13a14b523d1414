"""Runs the Snakefile for one proof."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import psutil
import yaml

from boggle.errors import BoggleError, check_type, check_whole
from boggle.proof.check import certificate as certificates
from boggle.proof.check.certificate import Certificate
from boggle.proof.claim.settings import Config
from boggle.proof.folder.ownership import lock
from boggle.proof.folder.paths import Folder
from boggle.proof.proof import Proof, describe
from boggle.proof.schedule.jobs import read_state
from boggle.proof.schedule.plan import Plan
from boggle.proof.schedule.status import Status, look
from boggle.system.parallel import usable_cores
from boggle.system.storage import BUNDLE, write_whole
from boggle.words.catalogue import cache_folder

LOOK_SHARE = 0.002  # of the time, at most, goes on looking at the progress
FULL_DISK_BYTES = 100_000


def prove(
    *,
    cores: int | None = None,
    profile: str | None = None,
    seconds: float | None = None,
    **config: Any,
) -> Certificate | None:
    """Proves what the keys of config.yaml say, or goes on doing so.

    Returns None only if the limit of `seconds` stops it first.
    """
    if config.get("only") is not None:
        raise BoggleError("a part of the shards proves nothing; leave out `only`")
    check_type("seconds", seconds, int, float, type(None))
    return Launch(config, cores, profile).run(seconds=seconds)


class Launch:
    def __init__(
        self,
        config: Config,
        cores: int | None = None,
        profile: str | None = None,
        options: Sequence[str] = (),
    ) -> None:
        """`options` go to Snakemake as they are."""
        if config.get("proofs"):
            raise BoggleError("to run several proofs at once, use snakemake --configfile")
        check_whole("cores", cores, 1)
        check_type("a profile", profile, str, type(None))
        self._started = time.monotonic()
        given = {key: str(v) if isinstance(v, Path) else v for key, v in config.items()}
        self.proof = Proof.from_config(given)
        self._plan: Plan | None = None
        fitting = psutil.virtual_memory().available // (self.proof.settings.memory_mb * 10**6)
        self.cores = cores or max(min(usable_cores(), fitting), 1)
        self._options = [
            *(["--profile", _profile_folder(profile)] if profile else []),
            *(["--cores", str(self.cores)] if cores or not profile else []),
            *options,
        ]

    def dry_run(self) -> int:
        """Lets Snakemake print its plan, and returns its exit status."""
        with TemporaryDirectory() as name:
            scratch = Folder(name)
            (scratch.path / "proof").symlink_to(self.proof.folder.path.absolute())
            with self._start(scratch, "../proof", subprocess.PIPE, "--dry-run") as snakemake:
                try:
                    sys.stdout.buffer.writelines(snakemake.stdout or ())
                except BrokenPipeError:
                    snakemake.kill()
                    raise
            return snakemake.returncode

    def run(
        self, show: Callable[[Status], None] | None = None, seconds: float | None = None
    ) -> Certificate | None:
        """Returns None if only some shards were chosen, or if `seconds` ran out.

        Raises BoggleError, naming the first cause, if any job fails.
        """
        folder = self.proof.folder
        # Snakemake takes the folder's own lock. This one guards its configuration and its log.
        with lock(folder, folder.launch_lock):
            lock(folder).close()
            with folder.launch_log.open("wb") as log:
                snakemake = self._start(folder, "..", log)
            try:
                ended = self._follow(snakemake, show, self._started + (seconds or inf))
            finally:
                _stop(snakemake)
            if ended and snakemake.returncode:
                raise BoggleError(f"{self._cause()} (log: {folder.launch_log})")
            return certificates.read(folder) if ended and not self.proof.settings.only else None

    def status(self, whole: bool = False) -> Status:
        """Of this run's work, or else of the `whole` proof."""
        if self._plan is None:
            # The climb may have set the threshold since the run began.
            described = describe(self.proof.folder)
            with suppress(BoggleError):
                plan = Plan.read(self.proof.files.plan)
                self._plan = plan if described and plan.claim == described.claim else None
        config = {**self.proof.config, "only": None, "fresh": False}
        return look(replace(self.proof, config=config) if whole else self.proof, self._plan)

    def _follow(
        self,
        snakemake: subprocess.Popen[bytes],
        show: Callable[[Status], None] | None,
        deadline: float,
    ) -> bool:
        """Returns whether Snakemake ended before the deadline."""
        pause = 1.0
        while (left := deadline - time.monotonic()) > 0:
            with suppress(subprocess.TimeoutExpired):
                snakemake.wait(min(pause, left))
                return True
            started = time.process_time()
            # Whatever is wrong with the files, it is for the jobs to say.
            with suppress(BoggleError):
                if show:
                    show(self.status())
            pause = min(max((time.process_time() - started) / LOOK_SHARE, 1), 60)
        return False

    def _start(
        self, home: Folder, out: str, log: IO[bytes] | int, *options: str
    ) -> subprocess.Popen[bytes]:
        """Snakemake works in home/work and knows the folder as `out`, whatever its real name."""
        write_whole(home.launch_config, yaml.safe_dump({**self.proof.config, "out": out}))
        command = [sys.executable, "-P", "-m", "snakemake", "-s", str(BUNDLE / "Snakefile")]
        command += ["--workflow-profile", str(BUNDLE / "profiles" / "default" / "config.yaml")]
        command += ["--configfile", str(home.launch_config.absolute())]
        command += ["--directory", str(home.work.absolute()), *self._options, *options]
        environment = os.environ | {"BOGGLE_CACHE": str(cache_folder().absolute())}
        return subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=subprocess.STDOUT, env=environment
        )

    def _cause(self) -> str:
        folder, files = self.proof.folder, self.proof.files
        if shutil.disk_usage(folder.work).free < FULL_DISK_BYTES:
            return f"the disk that holds {folder.path} is full"
        lines = folder.launch_log.read_text(errors="replace").strip().splitlines() or [""]
        if own := [line for line in lines if line.startswith("boggle: ")]:
            return own[0].removeprefix("boggle: ")
        shards = self.proof.settings.only or range(self.proof.settings.shards)
        jobs: list[int | str] = ["normalize", "trie", "seed", "partition", *shards]
        for job in [*jobs, "verify", "report"]:
            if (state := read_state(files.state_of(job))).phase != "failed":
                continue
            if isinstance(job, str):
                return state.cause
            return f"shard {job} failed: {state.cause}; the same command goes on from here"
        return f"Snakemake failed: {lines[-1]}"


def _profile_folder(profile: str) -> str:
    """A folder of the user's, else a bundled profile, else a name for Snakemake to look up."""
    for folder in (Path(profile), BUNDLE / "profiles" / profile, BUNDLE / profile):
        if any(folder.glob("*.yaml")):
            return str(folder.absolute())
    return profile


def _stop(snakemake: subprocess.Popen[bytes]) -> None:
    """Interrupts it and its jobs as Ctrl-C would, until all have gone.

    Each heeds only the first signal. A scheduler's commands run in process groups of their own,
    so that the cancelling of jobs is never cut short.
    """
    while snakemake.poll() is None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(snakemake.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess, ProcessLookupError):
                    if os.getpgid(process.pid) == os.getpgrp():
                        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            snakemake.wait(2)
