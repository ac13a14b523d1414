"""The `boggle` program. Only the module of the chosen command is imported, to start fast."""

import argparse
import os
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from boggle.cli.errors import reported
from boggle.errors import BoggleError

COMMANDS = {
    "solve": "list the words on a board",
    "score": "score boards, from the arguments or standard input",
    "canonicalize": "give each board's alphabetically first rotation or reflection",
    "shake": "roll real dice",
    "odds": "the chance of rolling a board",
    "climb": "look for high-scoring boards",
    "bound": "upper bounds on the scores of a class of boards",
    "search": "list the best boards of a class, or those that hold a word",
    "estimate": "predict the CPU time of a proof",
    "prove": "find the best board, and prove that none is better",
    "status": "show how far a proof has come",
    "verify": "check a finished proof",
    "merge": "add the finished classes of other folders to a proof",
    "withdraw": "set aside the records of an engine that is not trusted",
    "stage": "run one stage of a proof, as the workflow does",
    "serve": "open the solver as a web page",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BoggleError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> None:
    # NumPy's idle threads would cost more than a solve does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with reported():
        top = _top_parser()
        chosen = top.parse_args(arguments)
        if chosen.version:
            print("boggle", import_module("boggle").__version__)
        elif chosen.command is None:
            top.print_help()
        else:
            command = import_module(f"boggle.cli.{chosen.command}")
            parser = Parser(prog=f"boggle {chosen.command}", description=command.__doc__)
            command.configure(parser)
            command.run(parser.parse_intermixed_args(chosen.arguments))


def _top_parser() -> Parser:
    parser = Parser(
        prog="boggle",
        usage="boggle COMMAND [OPTIONS]",
        description="Solve Boggle boards, find the best one, and prove that none is better.",
        epilog="commands:\n" + "\n".join(f"  {name:14}{does}" for name, does in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.add_argument("command", nargs="?", choices=COMMANDS, help=argparse.SUPPRESS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    return parser
