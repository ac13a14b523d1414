"""A stand-in for the commands of Slurm, PBS, SGE and LSF: `scheduler.py FOLDER COMMAND ARGS`.

A file in FOLDER says how it misbehaves, and for how many calls if it holds a number:

    lose     a job is accepted and then vanishes, as one that is cancelled or preempted does
    silent   listing the queue fails
    refuse   submitting fails
    limit    at most so many jobs may be there at once
    hold     jobs stay in the queue, and listing and cancelling are slow
"""

import os
import subprocess
import sys
import time
from pathlib import Path

folder, command, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
queue = folder / "queue"
queued = [job.name for job in queue.iterdir()]


def now(fault):
    left = int((folder / fault).read_text()) if (folder / fault).exists() else 0
    if left:
        (folder / fault).write_text(str(left - 1))
    return left


def submit():
    limit = int((folder / "limit").read_text()) if (folder / "limit").exists() else 999
    if now("refuse") or len(queued) >= limit:
        sys.exit("job violates the site's policy")
    script = sys.stdin.read() if command == "bsub" else Path(arguments[-1]).read_text()
    with (folder / "submitted").open("a") as log:
        print(*arguments, file=log)
    job = queue / str(len((folder / "submitted").read_text().splitlines()))
    if not now("lose"):
        job.write_text(script)
    if job.exists() and not (folder / "hold").exists():
        # A node has neither the word list nor a home folder.
        node = os.environ | {"BOGGLE_WORDLISTS": "", "HOME": str(job), "XDG_CACHE_HOME": str(job)}
        nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.Popen(["sh", "-c", 'sh "$0"; rm "$0"', job], env=node, **nothing)
    forms = {"sbatch": "{};cluster", "bsub": "Job <{}> is submitted to queue <normal>."}
    print(forms.get(command, "{}.server").format(job.name))


if command in ("sbatch", "qsub", "bsub"):
    submit()
    sys.exit()
if (folder / "hold").exists():
    (folder / f"in-{command}").touch()
    time.sleep(0.7)
if command in ("scancel", "qdel", "bkill"):
    for number in arguments:
        (queue / number).unlink(missing_ok=True)
elif now("silent"):
    sys.exit("cannot connect to the server")
else:
    print("Job ID   State", *(f"{number} RUN" for number in queued), sep="\n")
