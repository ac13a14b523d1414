"""Add the finished classes of other folders to the ledger of a proof."""

import sys
from argparse import ArgumentParser, Namespace

from boggle.proof.ledger.pooling import merge


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder")
    parser.add_argument("others", nargs="+", metavar="other")


def run(args: Namespace) -> None:
    added = merge(args.folder, *args.others)
    print(
        f"Classes added: {added:,}. `boggle prove --out {args.folder}` bounds any that are left, "
        "and verifies.",
        file=sys.stderr,
    )
