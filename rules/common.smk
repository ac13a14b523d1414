# The configuration, and what all rules share.
#
# A path starts with its proof's folder, `{out}`, and holds a `{key}` made from the settings that
# the file depends on. boggle/proof/folder.py makes both.

import shlex
import sys

from boggle.cli.errors import reported
from boggle.proof.workflow import Run


configfile: f"{workflow.basedir}/config.yaml"


with reported():
    proofs = Run(config, leads=workflow.is_main_process, dry=workflow.output_settings.dryrun)

STAGE = shlex.join([sys.executable, "-P", "-m", "boggle", "stage"])


wildcard_constraints:
    out="(.*/)?",
    key="[0-9a-f]+",
    shard="[0-9]+",


def files(name):
    return lambda wildcards: getattr(proofs[wildcards.out], name)


onstart:
    proofs.start()
    # The default limit of 100 jobs a second makes Snakemake poll, once more for each finished
    # job, and a long run would give it a whole core. No option turns that off.
    limiter = workflow.scheduler.job_rate_limiter
    if limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


onerror:
    proofs.withdraw_unfinished()
