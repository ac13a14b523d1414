"""Show how far the proof in a folder has come."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from boggle.cli import options
from boggle.cli.options import duration
from boggle.proof.status import status


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder")
    options.add_json(parser)


def run(args: Namespace) -> None:
    now = status(args.folder)
    if args.json:
        print(json.dumps(asdict(now)))
        return
    print(
        f"shards: {len(now.done)} done, {len(now.running)} running, "
        f"{len(now.failed)} failed, {len(now.todo)} to do"
    )
    for failure in now.failed:
        print(f"  shard {failure.shard}: {failure.cause} (log: {failure.log})")
    print(f"work: {now.share_done:.1%} of the estimate, in {duration(now.cpu_seconds)} of CPU time")
    if now.seconds_left and now.cpu_seconds_left:
        jobs = f"{len(now.running)} jobs" if len(now.running) > 1 else "one job"
        print(f"time left: about {duration(now.seconds_left)} with {jobs} at a time")
    print(f"certificate: {'written' if now.certified else 'none'}")
    if now.best_boards:
        print("best boards so far:")
    for entry in now.best_boards:
        print(f"{entry['board']}: {entry['score']}")
