"""A job's own account of itself: one line in a file, which it keeps locked while it lives."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from boggle.errors import cause_of
from boggle.system.locks import Lock, take

KILLED = "it was killed, or ran out of memory, time or disk"


class State(NamedTuple):
    phase: Literal["idle", "running", "failed"]
    cause: str = ""


@contextmanager
def recorded(path: Path) -> Iterator[None]:
    """Waits for any earlier job on the same task, which may have outlived its run."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab", buffering=0) as file:

        def note(line: str) -> None:
            file.truncate(0)
            file.write(line.encode(errors="replace"))

        take(file, wait=True)
        note("running")
        try:
            yield
        except KeyboardInterrupt:
            note("stopped")
            raise
        except Exception as error:
            note(f"failed: {cause_of(error)}")
            raise
        note("done")


def read_state(path: Path) -> State:
    try:
        with path.open(errors="replace") as file:
            lock = take(file, shared=True)
            phase, _, cause = file.read().partition(": ")
    except FileNotFoundError:
        return State("idle")
    if lock is Lock.BUSY or (phase, lock) == ("running", Lock.UNSUPPORTED):
        return State("running")
    return State("failed", cause or KILLED) if phase in ("running", "failed") else State("idle")
