"""List the words on a board, longest first. Each word list gets a section of its own."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from boggle.cli import boards, options
from boggle.game.board import Board
from boggle.play.solver import Place, Solver, trace
from boggle.words.folding import fold


def configure(parser: ArgumentParser) -> None:
    boards.add_board(parser)
    parser.add_argument("--common", action="store_true", help="only common English words")
    parser.add_argument(
        "--through",
        "--cell",
        type=_place,
        metavar="ROW,COLUMN",
        help="only words that can use this cell; the top left is 1,1",
    )
    parser.add_argument("--word", help="say whether this word is there, and by which path")
    options.add_json(parser)
    options.add_words(parser)


def run(args: Namespace) -> None:
    board, solvers = boards.one_board(args), options.solvers(args)
    if args.word is None:
        answers = [
            solver.describe(solver.solve(board, through=args.through, common=args.common))
            for solver in solvers
        ]
    else:
        answers = [_check(solver, board, args.word) for solver in solvers]

    if args.json:
        print(json.dumps(answers if answers[1:] else answers[0]))
    else:
        section = _word_list if args.word is None else _verdict
        print(board.grid(), *map(section, answers), sep="\n\n")
    if args.word is not None and not any(answer["score"] for answer in answers):
        sys.exit(1)


def _word_list(answer: dict[str, Any]) -> str:
    words = [(", ".join(word["written"]), word["score"]) for word in answer["words"]]
    width = max((len(written) for written, _ in words), default=0)
    return "\n".join(
        [
            f"== {answer['wordlist']} ==",
            *(f"{written:{width}} {score:3}" for written, score in words),
            f"{answer['total_words']} words, {answer['total_score']} points",
        ]
    )


def _check(solver: Solver, board: Board, word: str) -> dict[str, Any]:
    path, played = trace(board, word), fold(word.strip())
    listed = played in solver.lexicon
    return {
        "wordlist": solver.lexicon.name,
        "word": played,
        "in_list": listed,
        "path": path,
        "score": solver.scoring.points[len(played)] if path and listed else 0,
    }


def _verdict(answer: dict[str, Any]) -> str:
    listed = f"{'in' if answer['in_list'] else 'not in'} {answer['wordlist']}"
    if answer["path"] is None:
        return f"{answer['word']} is not on the board; it is {listed}"
    path = " ".join(f"{row + 1},{column + 1}" for row, column in answer["path"])
    return f"{answer['word']} is on the board, by {path}; it is {listed}: {answer['score']} points"


def _place(text: str) -> Place:
    if not (match := re.fullmatch(r"\s*(\d{1,4})[ ,]+(\d{1,4})\s*", text)):
        raise ArgumentTypeError(f"{text!r} is not ROW,COLUMN, such as 2,3")
    return int(match[1]) - 1, int(match[2]) - 1
