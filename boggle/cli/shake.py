"""Roll real dice, and print each board with its score."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict
from itertools import islice

from boggle.cli import options
from boggle.play.dice import SETS
from boggle.play.shaking import PERCENTILES, Range, Statistics, shake, statistics

STATS_BOARDS = 10_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--dice", choices=SETS, help="default: by the size, game or language")
    options.add_size(parser, "default: that of the dice")
    parser.add_argument(
        "--count", "-n", type=options.whole(1), help=f"default: 1, or {STATS_BOARDS} with --stats"
    )
    for what in ("words", "points"):
        parser.add_argument(
            f"--{what}", type=_range, default=(0, None), metavar="MIN-MAX", help="such as 80-120"
        )
    parser.add_argument("--grid", action="store_true", help="draw each board, and give no score")
    parser.add_argument("--stats", action="store_true", help="describe the boards, not list them")
    options.add_seed(parser)
    options.add_json(parser)
    options.add_words(parser)


def run(args: Namespace) -> None:
    solver = options.solver(args)
    rolls = shake(
        solver, args.dice, args.size, seed=args.seed, words=args.words, points=args.points
    )
    if args.stats:
        found = statistics(solver, rolls, args.count or STATS_BOARDS)
        print(json.dumps(asdict(found)) if args.json else _table(found))
        return
    for roll in islice(rolls, args.count or 1):
        if args.json:
            print(json.dumps({"board": str(roll.board), "score": roll.score, "words": roll.words}))
        else:
            print(f"{roll.board.grid()}\n" if args.grid else f"{roll.board}: {roll.score}")


def _table(found: Statistics) -> str:
    heads = ["mean", "least", *(f"{share}%" for share in PERCENTILES[1:-1]), "most"]
    lines = [f"{found.boards:,} boards".ljust(16) + "".join(f"{head:>8}" for head in heads)]
    spreads = {"score": found.scores, "words": found.words, "longest word": found.longest_word}
    for name, spread in spreads.items():
        marks = "".join(f"{mark:8}" for mark in spread.percentiles.values())
        lines.append(f"{name:16}{spread.mean:8.1f}{marks}")
    lines.append("\nmean score with a letter, less that without it:")
    gains = [f"{tile.capitalize():2} {gain:+7.1f}" for tile, gain in found.tile_gains.items()]
    return "\n".join(lines + ["    ".join(gains[at : at + 6]) for at in range(0, len(gains), 6)])


def _range(text: str) -> Range:
    match = re.fullmatch(r"(\d{0,12})(?:(-|\.\.|:)(\d{0,12}))?", text.strip())
    if not match or not (match[1] or match[3]):
        raise ArgumentTypeError(f"{text!r} is not a range such as 80-120, 200- or 0-50")
    least, most = int(match[1] or 0), match[3] if match[2] else match[1]
    if most and int(most) < least:
        raise ArgumentTypeError(f"the range {text} is empty")
    return least, int(most) if most else None
