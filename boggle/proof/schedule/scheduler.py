"""A cluster's scheduler, spoken to through three shell commands."""

import os
import re
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

COMMAND_SECONDS = 60
CANCEL_TRIES = 3
NO_SUCH_COMMAND = 127


class SchedulerError(Exception):
    def __init__(self, message: str, hopeless: bool = False) -> None:
        super().__init__(message)
        self.hopeless = hopeless


@dataclass(frozen=True)
class Scheduler:
    submit_command: str  # gets the script as $1, and prints the job's number
    queue_command: str  # prints a line that starts with its number for each unfinished job
    cancel_command: str  # gets the jobs' numbers as arguments

    def submit(self, script: str, resources: Mapping[str, object]) -> str:
        """The command sees each resource as a variable."""
        variables = {name: str(value) for name, value in resources.items()}
        answer = _run(self.submit_command, [script], variables)
        numbers = re.findall(r"^(?:Job <)?(\d+)", answer, re.MULTILINE)
        if not numbers:
            raise SchedulerError(f"it printed no job number: {answer.strip()!r}", hopeless=True)
        return str(numbers[-1])

    def queue(self) -> set[str]:
        return set(re.findall(r"^\s*(\d+)", _run(self.queue_command), re.MULTILINE))

    def cancel(self, numbers: Sequence[str]) -> set[str]:
        """Returns the jobs that may still be there."""
        left = set(numbers)
        for _ in range(CANCEL_TRIES):
            try:
                if left:
                    _run(self.cancel_command, sorted(left))
                return set()
            except SchedulerError:
                # Most schedulers also complain of a job that has just ended.
                with suppress(SchedulerError):
                    left &= self.queue()
        return left


def _run(command: str, arguments: Sequence[str] = (), variables: Mapping[str, str] = {}) -> str:
    """In a session of its own, where Ctrl-C cannot cut it short and lose a job's number."""
    environment = {**os.environ, **variables}
    environment.pop("SNAKEMAKE_PROFILE", None)  # or the job would submit itself again
    with subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", command, "boggle", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, errors = process.communicate(timeout=COMMAND_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise SchedulerError(f"no answer within {COMMAND_SECONDS} s") from None
    if process.returncode:
        message = " ".join((errors or output).split()) or f"exit status {process.returncode}"
        raise SchedulerError(message, hopeless=process.returncode == NO_SUCH_COMMAND)
    return output
