"""Show how far the proof in a folder has come."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from boggle.cli import options
from boggle.proof.ledger.pages import Maker
from boggle.proof.schedule.status import status
from boggle.system.text import duration


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder")
    parser.add_argument("--shard-count", type=options.whole(1), help="default: as in the last run")
    options.add_json(parser)
    options.add_list(parser, "if it is not found by its name")


def run(args: Namespace) -> None:
    now = status(args.folder, **options.list_config(args, shards=args.shard_count))
    if args.json:
        print(json.dumps(asdict(now)))
        return
    print(
        f"shards: {len(now.done)} done, {len(now.running)} running, "
        f"{len(now.failed)} failed, {len(now.todo)} to do"
    )
    for failure in now.failed:
        print(f"  shard {failure.shard}: {failure.cause} (log: {failure.log})")
    if now.left:
        print(f"left: --shard-count {now.shard_count} --shards {now.left}")
    if now.classes_left is not None:
        print(f"classes: {now.classes_done:,} done, {now.classes_left:,} left")
    for maker in now.makers:
        named = Maker(maker["commit"], maker["build"], maker["processor"])
        print(f"  {maker['classes']:,} by {named}")
    print(f"work: {now.share_done:.1%} of the estimate, in {duration(now.cpu_seconds)} of CPU time")
    if now.seconds_left:
        jobs = f"{len(now.running)} jobs" if len(now.running) > 1 else "one job"
        print(f"time left: about {duration(now.seconds_left)} with {jobs} at a time")
    print(f"certificate: {'written' if now.certified else 'none'}")
    if now.best_boards:
        print("best boards:" if now.certified else "best boards so far:")
    for entry in now.best_boards:
        print(f"{entry['board']}: {entry['score']}")
