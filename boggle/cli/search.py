"""List the boards of a class that reach a score, in canonical form, best first."""

import sys
from argparse import ArgumentParser, Namespace

from boggle.cli import options
from boggle.game.scoring import ranked_lines
from boggle.search.bounds import ClassSolver
from boggle.search.engine import DEFAULT_MEMORY_MB


def configure(parser: ArgumentParser) -> None:
    options.add_class(parser)
    parser.add_argument("--min-score", type=options.whole(1), required=True)
    parser.add_argument("--no-views", action="store_true", help="take a slower, second route")
    options.add_memory(parser)
    options.add_words(parser)


def run(args: Namespace) -> None:
    solver = ClassSolver(options.solver(args), " ".join(args.groups), args.size)
    boards = solver.search(
        args.min_score, args.memory_mb or DEFAULT_MEMORY_MB, views=not args.no_views
    )
    print(ranked_lines(boards), end="")
    if not boards:
        print(f"No board of this class scores {args.min_score} or more.", file=sys.stderr)
