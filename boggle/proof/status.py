"""How far a proof has come."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from boggle.errors import BoggleError
from boggle.game.scoring import ranked
from boggle.proof import certificate as certificates
from boggle.proof import shard as shards
from boggle.proof.folder import Proof
from boggle.proof.partition import classes_by_shard
from boggle.proof.shard import Record

BEST_SHOWN = 10
START_SECONDS = 5
PRIOR_SECONDS = 10  # the cost model's pace counts as so much measured work


@dataclass(frozen=True)
class Failure:
    shard: int
    cause: str
    log: str


@dataclass
class Status:
    done: list[int] = field(default_factory=list)
    running: list[int] = field(default_factory=list)
    failed: list[Failure] = field(default_factory=list)
    todo: list[int] = field(default_factory=list)
    best_boards: list[dict[str, Any]] = field(default_factory=list)
    share_done: float = 0.0  # of the estimated work
    cpu_seconds: float = 0.0
    cpu_seconds_left: float | None = None  # None until the plan is made
    seconds_left: float | None = None  # with as many jobs as are running, or with one
    certified: bool = False


def status(out: Path | str) -> Status:
    return Watcher(Proof.open(out)).look()


def last_line(log: Path) -> str:
    lines = log.read_text(errors="replace").split("\n") if log.exists() else []
    return next((line for line in reversed(lines) if line), "").removeprefix("boggle: ")


class Watcher:
    """Looks at a proof again and again, reading each finished shard just once."""

    def __init__(self, proof: Proof, only: tuple[int, ...] | None = None) -> None:
        self._proof = proof
        self._numbers = only or range(proof.settings.shards)
        self._plan: list[dict[str, float]] = []
        self._finished: dict[int, _Progress] = {}

    def look(self) -> Status:
        if not self._plan and self._proof.plan.exists():
            self._plan = classes_by_shard(self._proof)
        if not self._plan:
            return Status(todo=list(self._numbers))
        status = Status()
        parts = [self._look_at(number, status) for number in self._numbers]

        boards = {board: score for part in parts for board, score in part.best}
        status.best_boards = [{"board": b, "score": s} for b, s in ranked(boards)[:BEST_SHOWN]]
        done, left = sum(p.expected_done for p in parts), sum(p.expected_left for p in parts)
        status.share_done = done / (done + left) if left else 1.0
        status.cpu_seconds = sum(part.seconds for part in parts)
        pace = (status.cpu_seconds + PRIOR_SECONDS) / (done + PRIOR_SECONDS)
        status.cpu_seconds_left = left * pace
        status.seconds_left = left * pace / max(len(status.running), 1)
        whole = len(status.done) == len(self._plan)
        status.certified = whole and certificates.is_of(self._proof)
        return status

    def _look_at(self, number: int, status: Status) -> "_Progress":
        proof, classes = self._proof, self._plan[number]
        running = number not in self._finished and shards.is_running(proof, number)
        cause = None
        if number not in self._finished and proof.shard(number).exists():
            try:
                records = shards.read_shard(proof, number, classes)
                self._finished[number] = _Progress(classes, records)
            except BoggleError as error:
                cause = str(error)
        if number in self._finished:
            status.done.append(number)
            return self._finished[number]

        log = proof.log(number)
        if running or _is_starting(log, proof.journal(number)):
            status.running.append(number)
        elif cause or log.exists():
            cause = cause or last_line(log) or "it was killed, or ran out of memory, time or disk"
            status.failed.append(Failure(number, cause, str(log)))
        else:
            status.todo.append(number)
        return _Progress(classes, list(shards.read_journal(proof, number).values()))


def _is_starting(log: Path, journal: Path) -> bool:
    """A job's log appears a moment before it first locks and touches its journal."""
    with suppress(FileNotFoundError):
        opened = log.stat()
        untouched = not journal.exists() or journal.stat().st_mtime < opened.st_mtime
        return untouched and not opened.st_size and time.time() - opened.st_mtime < START_SECONDS
    return False


class _Progress:
    def __init__(self, classes: dict[str, float], records: list[Record]) -> None:
        done = {record["letters"] for record in records}
        self.expected_done = sum(classes[text] for text in classes if text in done)
        self.expected_left = sum(classes[text] for text in classes if text not in done)
        self.seconds = sum(record["seconds"] for record in records)
        self.best = ranked({b: s for r in records for b, s in r["boards"].items()})[:BEST_SHOWN]
