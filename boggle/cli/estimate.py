"""Predict the CPU time and memory of a proof, by running a weighted sample of it."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from boggle.cli import options
from boggle.cli.progress import progress_bar
from boggle.proof.schedule.estimate import estimate
from boggle.system.text import duration


def configure(parser: ArgumentParser) -> None:
    options.add_proof(parser)
    parser.add_argument(
        "--budget", type=options.whole(1), default=300, metavar="SECONDS", help="default: 300"
    )
    options.add_json(parser)


def run(args: Namespace) -> None:
    with progress_bar() as show:
        found = estimate(budget=args.budget, show=show, **options.proof_config(args))
    if args.json:
        print(json.dumps(asdict(found)))
        return
    hours = (found.cpu_hours, found.cpu_hours_low, found.cpu_hours_high)
    mean, low, high = (duration(3600 * value) for value in hours)
    print(f"{found.size} with {found.wordlist}, threshold {found.threshold}")
    print(f"estimated CPU time: {mean} (95%: {low} to {high}), from {found.draws} draws")
    print(f"memory for a job: {found.memory_mb} MB at most in this sample")
