"""Print three upper bounds on the scores of a class of boards."""

from argparse import ArgumentParser, Namespace

from boggle.cli import options
from boggle.search.bounds import ClassSolver


def configure(parser: ArgumentParser) -> None:
    options.add_class(parser)
    parser.add_argument("--words", action="store_true", help="list the words that it can hold")
    parser.add_argument("--order", type=_cells, help="the orderly tree's cells, such as 4,1,3,...")
    options.add_words(parser)


def run(args: Namespace) -> None:
    solver = ClassSolver(options.solver(args), " ".join(args.groups), args.size)
    if args.words:
        print("".join(f"{word}\n" for word in solver.words()), end="")
        return
    for name, compute in {
        "orderly": lambda: solver.orderly(args.order),
        "max/no-mark": solver.max_no_mark,
        "sum/union": solver.sum_union,
    }.items():
        bound = compute()
        print(f"{name}: {'the class is too wide for this bound' if bound is None else bound}")


def _cells(text: str) -> list[int]:
    return list(map(options.whole(0), text.replace(",", " ").split()))
