"""Print the alphabetically first of each board's rotations and reflections."""

from argparse import ArgumentParser, Namespace

from boggle.cli import boards, options
from boggle.game.alphabet import Alphabet
from boggle.game.batch import canonicalize_all
from boggle.game.board import Board


def configure(parser: ArgumentParser) -> None:
    boards.add_boards(parser)
    options.add_encoding(parser)
    options.add_alphabet(parser)


def run(args: Namespace) -> None:
    for item in boards.many_boards(args, Alphabet.parse(args.alphabet)):
        if isinstance(item, Board):
            boards.write(f"{item.canonical()}\n".encode())
        else:
            boards.write_boards(canonicalize_all(*item), item[1])
