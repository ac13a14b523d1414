"""Run one stage of the proof in a folder. Its files default to those that the workflow uses."""

import signal
from argparse import SUPPRESS, ArgumentParser, Namespace
from dataclasses import fields, replace
from pathlib import Path

from boggle.cli import options
from boggle.errors import BoggleError
from boggle.proof import stages
from boggle.proof.folder.paths import Files
from boggle.proof.proof import Proof
from boggle.proof.schedule.jobs import recorded
from boggle.system.signals import interrupt_once

NAMES = ("normalize", "trie", "seed", "partition", "bound", "verify", "report")
FILES = [field.name for field in fields(Files)]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("stage", choices=NAMES)
    parser.add_argument("folder")
    parser.add_argument("--shard", type=options.whole(0), help="for bound")
    options.add_cores(parser)
    parser.add_argument("--settings", help=SUPPRESS)
    for name in FILES:
        parser.add_argument(f"--{name}", nargs="?", type=Path, metavar="FILE")


def run(args: Namespace) -> None:
    interrupt_once(signal.SIGINT)
    proof = (
        Proof.from_json(args.folder, args.settings) if args.settings else Proof.open(args.folder)
    )
    files = replace(proof.files, **{name: vars(args)[name] for name in FILES if vars(args)[name]})
    if args.stage == "bound" and args.shard is None:
        raise BoggleError("bound needs --shard")
    more = {"bound": [args.shard], "seed": [args.cores]}.get(args.stage, [])
    with recorded(files.state_of(args.shard if args.stage == "bound" else args.stage)):
        getattr(stages, args.stage)(proof, files, *more)
