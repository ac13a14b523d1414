"""Check the finished proof in a folder, from its ledger."""

import sys
from argparse import ArgumentParser, Namespace

from boggle.cli import options
from boggle.cli.progress import progress_bar
from boggle.game.scoring import ranked_lines
from boggle.proof.check.certificate import boards_of, statement
from boggle.proof.check.verification import verify


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder")
    parser.add_argument(
        "--audit",
        type=options.whole(0),
        default=0,
        metavar="N",
        help="also test the engine on N random classes, and redo them by another route",
    )
    parser.add_argument(
        "--climbs",
        type=options.whole(0, 10**6),
        default=0,
        metavar="N",
        help="also look for an unlisted board with N long climbs",
    )
    parser.add_argument(
        "--redo-listed",
        action="store_true",
        help="also redo each class that lists a board, by another route",
    )
    options.add_seed(parser)
    options.add_list(parser, "if it is not found by its name")


def run(args: Namespace) -> None:
    with progress_bar() as show:
        certificate = verify(
            args.folder,
            args.audit,
            args.seed,
            climbs=args.climbs,
            redo_listed=args.redo_listed,
            show=show,
            **options.list_config(args),
        )
    print(ranked_lines(boards_of(certificate)), end="", flush=True)
    if audited := min(args.audit, certificate["classes"]):
        print(f"The audit of {audited} classes found the same boards.", file=sys.stderr)
    if args.climbs:
        print("No climb met an unlisted board that reaches the threshold.", file=sys.stderr)
    if args.redo_listed:
        print("The classes that list a board gave the same boards again.", file=sys.stderr)
    print(statement(certificate), file=sys.stderr)
