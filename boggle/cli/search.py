"""List the best boards of a class, exactly, each the way round that its cells were given."""

import sys
from argparse import ArgumentParser, Namespace

from boggle.cli import options
from boggle.game.board import Board
from boggle.search.bounds import ClassSolver
from boggle.search.engine import DEFAULT_MEMORY_MB


def configure(parser: ArgumentParser) -> None:
    options.add_class(parser, "all boards of the size")
    parser.add_argument(
        "--min-score", type=options.whole(1), help="all boards with this score or more"
    )
    options.add_top(parser)
    options.add_demands(parser)
    parser.add_argument(
        "--holding-length",
        type=options.whole(1, 63),
        metavar="N",
        help="only boards with some word of the list that has N letters",
    )
    parser.add_argument("--no-views", action="store_true", help="take a slower, second route")
    options.add_memory(parser)
    options.add_words(parser)


def run(args: Namespace) -> None:
    solver = ClassSolver(options.solver(args), " ".join(args.groups) or None, args.size)
    asked = {
        key: getattr(args, key) for key in ("top", "without", "holding", "holding_length", "dice")
    }
    memory_mb = args.memory_mb or DEFAULT_MEMORY_MB
    boards = solver.search(args.min_score, memory_mb, views=not args.no_views, **asked)
    size, alphabet = solver.board_class.size, solver.board_class.alphabet
    for letters, score in boards.items():
        print(f"{Board.of(letters, size, alphabet)}: {score}")
    if not boards:
        print(f"No such board scores {args.min_score or 1} or more.", file=sys.stderr)
