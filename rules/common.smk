# The proofs that the configuration asks for, and what all rules share.
#
# The paths are written in boggle/proof/folder/paths.py. Each starts with its proof's folder,
# `{out}`, and holds keys made from the settings that the file depends on.

import shlex
import sys

from boggle.cli.errors import reported
from boggle.proof.folder.paths import PATTERNS, Folder
from boggle.proof.schedule.workflow import SNAKEMAKE_MB, Workflow, minutes

with reported():
    proofs = Workflow(config, leads=workflow.is_main_process)

STAGE = shlex.join([sys.executable, "-P", "-m", "boggle", "stage"])


wildcard_constraints:
    out=".+",
    words="[0-9a-f]+",
    seed="[0-9a-f]+",
    plan="[0-9a-f]+",
    shard="[0-9]+",


def file(name):
    """The input that the proof's own settings choose."""
    return lambda wildcards: getattr(proofs[wildcards.out].files, name)


def settings(wildcards):
    return proofs[wildcards.out].to_json()


def redo_if_stale(*outputs):
    """Snakemake cannot see that a file is damaged, or that a shard's records were withdrawn.
    The job that makes such a file gets a further input, which is new in this run."""
    return lambda wildcards: proofs.redo_order(
        wildcards.out, [str(output).format(**wildcards) for output in outputs]
    )


rule order_redo:
    output:
        temp(touch(str(Folder("{out}").redo_order("{token}")))),
    localrule: True


onstart:
    with reported():
        proofs.start()
    # The default limit of 100 jobs a second makes Snakemake poll, once more for each finished
    # job, and a long run would give it a whole core. No option turns that off.
    limiter = workflow.scheduler.job_rate_limiter
    if limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    with reported():
        proofs.succeed()


onerror:
    proofs.fail()
