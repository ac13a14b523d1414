"""The Snakemake executor of the cluster profiles.

A job says how it ended by leaving a file, so the scheduler is asked only which jobs it still
has. One that is gone without a word is lost, whatever the scheduler calls that, and is retried.
This needs no accounting and no table of states, and one question serves all jobs.
"""

import shlex
import sys
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from snakemake_interface_common.exceptions import WorkflowError
from snakemake_interface_executor_plugins.executors.base import SubmittedJobInfo
from snakemake_interface_executor_plugins.executors.remote import RemoteExecutor
from snakemake_interface_executor_plugins.settings import CommonSettings, ExecutorSettingsBase

from boggle.proof.schedule.scheduler import Scheduler, SchedulerError

MISSES = 2  # a job's last word may take a while to show on a shared file system
REFUSALS = 3  # in a row, by a scheduler that answers and has none of our jobs
SILENT_SECONDS = 3600


def _command(does: str) -> Any:
    return field(default=None, metadata={"help": f"Shell command that {does}", "required": True})


@dataclass
class ExecutorSettings(ExecutorSettingsBase):  # type: ignore[misc]
    submit: str = _command("submits the script $1, and prints the job's number")
    queue: str = _command("prints the number of each unfinished job at the start of a line")
    cancel: str = _command("cancels the jobs $@")


common_settings = CommonSettings(
    non_local_exec=True,
    implies_no_shared_fs=False,
    job_deploy_sources=False,
    auto_deploy_default_storage_provider=False,
)


class Executor(RemoteExecutor):  # type: ignore[misc]
    """Snakemake's own thread only queues jobs. The sweeps, in another, talk to the scheduler."""

    def __init__(self, workflow: Any, logger: Any) -> None:
        settings = workflow.executor_settings
        self._scheduler = Scheduler(settings.submit, settings.queue, settings.cancel)
        self._misses: dict[str, int] = {}  # for each submitted job that has not ended
        self._refusals = 0
        self._last_answer = time.monotonic()
        self._wake = threading.Event()
        super().__init__(workflow, logger)

    def get_job_exec_prefix(self, job: Any) -> str:
        return f"cd {shlex.quote(self.workflow.workdir_init)}"

    def get_job_exec_suffix(self, job: Any) -> str:
        done, failed = (shlex.quote(str(self._last_word(job, w))) for w in ("done", "failed"))
        return f"touch {done} || (touch {failed}; exit 1)"

    def run_job(self, job: Any) -> None:
        self.write_jobscript(job, self.get_jobscript(job))
        self.report_job_submission(SubmittedJobInfo(job))
        self._wake.set()

    async def check_active_jobs(self, active_jobs: list[Any]) -> AsyncIterator[Any]:
        submitted = [info for info in active_jobs if info.external_jobid]
        waiting = [info for info in active_jobs if not info.external_jobid]
        queue = self._look_at_queue() if submitted or self._refusals else None
        going = [info for info in submitted if not self._has_ended(info, queue)]
        self._submit(waiting, answers=queue is not None)
        for info in going + waiting:
            yield info

    async def sleep(self) -> None:
        """New jobs end the pause, but sweeps stay a second apart."""
        self._wake.wait(self.next_seconds_between_status_checks)
        self._wake.clear()
        time.sleep(1 if self.wait else 0)

    def cancel(self) -> None:
        """The sweeps end first, so that none submits a job behind our back."""
        self.shutdown()
        self.cancel_jobs([])

    def cancel_jobs(self, active_jobs: list[Any]) -> None:
        """Goes by its own account, since Snakemake's is empty during a sweep."""
        if left := self._scheduler.cancel(list(self._misses)):
            _say(f"the scheduler did not cancel these jobs: {' '.join(sorted(left))}")
        self._misses.clear()

    def shutdown(self) -> None:
        self.wait = False
        self._wake.set()
        super().shutdown()

    def _last_word(self, job: Any, word: str) -> Path:
        return Path(self.tmpdir, f"{job.jobid}.{job.attempt}.{word}")

    def _look_at_queue(self) -> set[str] | None:
        try:
            queue = self._scheduler.queue()
        except SchedulerError as error:
            if error.hopeless or time.monotonic() - self._last_answer > SILENT_SECONDS:
                self._give_up(f"the scheduler does not list its jobs: {error}")
            self.logger.warning(f"The scheduler does not answer, and is asked again: {error}")
            return None
        self._last_answer = time.monotonic()
        return queue

    def _has_ended(self, info: Any, queue: set[str] | None) -> bool:
        """Tells Snakemake if it has."""
        number = info.external_jobid
        if queue is not None:
            self._misses[number] = 0 if number in queue else self._misses[number] + 1
        if self._last_word(info.job, "done").exists():
            self.report_job_success(info)
        elif self._last_word(info.job, "failed").exists():
            self.report_job_error(info, f"Job {number} failed. ")
        elif self._misses[number] >= MISSES:
            self._scheduler.cancel([number])  # in case it is stuck in a state that is not listed
            self.report_job_error(info, f"Job {number} was cancelled, preempted or killed. ")
        else:
            return False
        del self._misses[number]
        return True

    def _submit(self, waiting: list[Any], answers: bool) -> None:
        """A refusal costs no attempt: the site may only limit how many jobs wait at once."""
        for info in waiting:
            if not self.wait:
                return
            resources = dict(info.job.resources.items()) | {"logs": self._logs()}
            try:
                number = self._scheduler.submit(self.get_jobscript(info.job), resources)
            except SchedulerError as error:
                if not self._misses:
                    self._refusals += answers or not self._refusals
                if error.hopeless or self._refusals >= REFUSALS:
                    self._give_up(f"the scheduler refuses our jobs: {error}")
                self.logger.warning(f"The scheduler refused a job, and is asked again: {error}")
                return
            info.external_jobid, self._misses[number], self._refusals = number, 0, 0
            self._last_answer = time.monotonic()
            self.logger.info(f"Submitted job {info.job.jobid} as {number}.")

    def _logs(self) -> Path:
        """A folder for what the scheduler writes about each job."""
        folder = Path(self.tmpdir).with_name("cluster-logs")
        folder.mkdir(exist_ok=True)
        return folder

    def _give_up(self, cause: str) -> NoReturn:
        self.cancel_jobs([])
        _say(cause)
        raise WorkflowError(cause)


def _say(cause: str) -> None:
    print(f"boggle: {cause}", file=sys.stderr, flush=True)
