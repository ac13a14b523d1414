"""Set aside the records of an engine that is not trusted, so that their classes are redone."""

import sys
from argparse import ArgumentParser, Namespace

from boggle.proof.ledger.pooling import withdraw


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder")
    parser.add_argument("maker", help="a commit, kernel build or processor that `status` lists")


def run(args: Namespace) -> None:
    count = withdraw(args.folder, args.maker)
    print(
        f"Records withdrawn: {count:,}. `boggle prove --out {args.folder}` redoes them.",
        file=sys.stderr,
    )
