"""Score boards, in the order given."""

from argparse import ArgumentParser, Namespace

from boggle.cli import boards, options
from boggle.game.board import Board
from boggle.play.solver import Solver


def configure(parser: ArgumentParser) -> None:
    boards.add_boards(parser)
    parser.add_argument("--words", action="store_true", help="add each board's words to its line")
    options.add_words(parser)


def run(args: Namespace) -> None:
    solver = options.solver(args)
    for item in boards.many_boards(args, solver.alphabet):
        if isinstance(item, Board):
            boards.write(_line(solver, item, args.words))
        elif args.words:
            parsed = boards.unpacked(solver.alphabet, item)
            boards.write(b"".join(_line(solver, board, True) for board in parsed))
        else:
            boards.write_boards(*item, solver.score_all(*item))


def _line(solver: Solver, board: Board, with_words: bool) -> bytes:
    if not with_words:
        return f"{board}: {solver.score(board)}\n".encode()
    solution = solver.solve(board)
    words = "".join([f" {word.word}" for word in solution.words])
    return f"{board}: {solution.total_score}{words}\n".encode()
