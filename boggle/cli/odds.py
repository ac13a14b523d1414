"""Print the exact chance of rolling a board."""

from argparse import ArgumentParser, Namespace

from boggle.cli import boards, options
from boggle.play.dice import SETS, Dice


def configure(parser: ArgumentParser) -> None:
    boards.add_board(parser)
    parser.add_argument("--dice", choices=SETS, help="default: by the size")
    options.add_encoding(parser)


def run(args: Namespace) -> None:
    board = boards.one_board(args)
    dice = Dice.named(args.dice, board.size)
    if not (chance := dice.odds(board)):
        print(f"The dice '{dice.name}' cannot roll {board}: the chance is 0.")
        return
    images = len({tuple(board.tiles[cell] for cell in cells) for cells in board.size.symmetries})
    print(f"{board} with the dice '{dice.name}'")
    for way, odds in (("as it stands", chance), ("turned or mirrored any way", chance * images)):
        print(f"{way}: {float(odds):.4g}, or 1 in {float(1 / odds):.4g}")
