"""List the words on a board, longest first. Each word list gets a section of its own."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from boggle.cli import boards, options
from boggle.game.board import Board
from boggle.play.solver import Described, Place, Solver, trace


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
    parser.add_argument(
        "--word",
        action="append",
        help="say whether this word is there, and by which path; repeatable",
    )
    options.add_json(parser)
    options.add_words(parser)


def run(args: Namespace) -> None:
    solvers, all_score = options.solvers(args), True
    for number, board in enumerate(boards.each_board(args, solvers[0].alphabet)):
        answers: list[Any]
        if args.word:
            by_word = [[_check(solver, board, word) for solver in solvers] for word in args.word]
            all_score &= all(any(answer["score"] for answer in row) for row in by_word)
            answers = [*row for row in by_word]
        else:
            filters = {"through": args.through, "common": args.common}
            answers = [solver.describe(solver.solve(board, **filters)) for solver in solvers]
        if args.json:
            print(json.dumps(answers if answers[1:] else answers[0]))
        else:
            sections = map(_verdict if args.word else _word_list, answers)
            print("\n" * bool(number) + board.grid(), *sections, sep="\n\n")
    if not all_score:
        sys.exit(1)


def _word_list(answer: Described) -> str:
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
    path, played = trace(board, word, alphabet=solver.alphabet), solver.alphabet.fold(word.strip())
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
