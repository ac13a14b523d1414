"""Check the finished proof in a folder, from its own files alone."""

import sys
from argparse import ArgumentParser, Namespace

from boggle.cli import options
from boggle.game.scoring import ranked_lines
from boggle.proof.certificate import boards_of, claim
from boggle.proof.verification import verify


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder")
    parser.add_argument(
        "--audit",
        type=options.whole(0),
        default=0,
        metavar="N",
        help="also redo N random classes by another route",
    )
    options.add_seed(parser)


def run(args: Namespace) -> None:
    certificate = verify(args.folder, args.audit, args.seed)
    print(ranked_lines(boards_of(certificate)), end="", flush=True)
    if audited := min(args.audit, certificate["classes"]):
        print(f"The audit of {audited} classes found the same boards.", file=sys.stderr)
    print(claim(certificate), file=sys.stderr)
