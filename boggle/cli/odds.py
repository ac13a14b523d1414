"""Print the exact chance of rolling a board."""

from argparse import ArgumentParser, Namespace

from boggle.cli import boards, options
from boggle.game.alphabet import ENGLISH
from boggle.play.dice import SETS, Dice


def configure(parser: ArgumentParser) -> None:
    boards.add_board(parser)
    parser.add_argument("--dice", choices=SETS, help="default: by the size")
    options.add_encoding(parser)


def run(args: Namespace) -> None:
    for board in boards.each_board(args, ENGLISH):
        dice = Dice.named(args.dice, board.size)
        if not (chance := dice.odds(board)):
            print(f"The dice '{dice.name}' cannot roll {board}: the chance is 0.")
            continue
        print(f"{board} with the dice '{dice.name}'")
        turned = chance * len(board.images())
        for way, odds in (("as it stands", chance), ("turned or mirrored any way", turned)):
            print(f"{way}: {float(odds):.4g}, or 1 in {float(1 / odds):.4g}")
