"""Look for high-scoring boards, and print how many runs ended on each. This proves nothing."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from tqdm import tqdm

from boggle.cli import options
from boggle.errors import BoggleError
from boggle.search.climbing import METHODS, POOL, climb


def configure(parser: ArgumentParser) -> None:
    options.add_class(parser, "all boards of the size, or of 4x4")
    options.add_demands(parser)
    parser.add_argument("--runs", type=options.whole(1, 10**6), default=4, help="default: 4")
    parser.add_argument("--method", choices=METHODS, default="both", help="default: both in turn")
    parser.add_argument(
        "--pool",
        type=options.whole(1, 100_000),
        default=POOL,
        help=f"the effort of a run, by any method; default: {POOL}",
    )
    options.add_seed(parser)
    options.add_cores(parser)
    options.add_words(parser)


def run(args: Namespace) -> None:
    runs = climb(
        options.solver(args),
        args.size,
        runs=args.runs,
        seed=args.seed,
        method=args.method,
        pool=args.pool,
        cores=args.cores,
        groups=" ".join(args.groups) or None,
        without=args.without,
        holding=args.holding,
        dice=args.dice,
    )
    shown = tqdm(runs, total=args.runs, unit="run", leave=False, disable=None)
    found = Counter((-run.score, run.text) for run in shown)
    if not found:
        raise BoggleError(
            "no run met a board with all that was asked for. There may be none; "
            "more --runs or a larger --pool look harder"
        )
    for (score, board), times in sorted(found.items()):
        print(f"{board}: {-score} ({times} of {args.runs} runs)")
