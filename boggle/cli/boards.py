"""Boards in from arguments, files and pipes, and out as lines."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import cast

import numpy as np

from boggle.cli import options
from boggle.errors import BoggleError
from boggle.game.batch import Boards, Scores
from boggle.game.board import MAX_CHARACTERS, Board
from boggle.game.grid import Size
from boggle.system.text import decode

CHUNK_BYTES = 1 << 18


def add_board(parser: ArgumentParser) -> None:
    parser.add_argument("board", nargs="*", help="its letters or a file; default: standard input")
    parser.add_argument("--letters", nargs="+", default=[], help="the board, never a file's name")
    options.add_size(parser)


def add_boards(parser: ArgumentParser) -> None:
    parser.add_argument("boards", nargs="*", help="or files; default: lines of standard input")
    options.add_size(parser)


def one_board(args: Namespace) -> Board:
    if args.letters or args.board[1:]:
        return Board.parse(" ".join(args.board + args.letters), args.size)
    if args.board in ([], ["-"]):
        if sys.stdin.isatty():
            print("Type or paste the board, then press Ctrl-D.", file=sys.stderr)
        return _read(sys.stdin.buffer.read(4 * MAX_CHARACTERS + 8), "standard input", args)
    return _argument(args.board[0], args)


def many_boards(args: Namespace) -> Iterator[Board | tuple[Boards, Size]]:
    from boggle.game.stream import read_boards

    if args.boards not in ([], ["-"]):
        return (_argument(argument, args) for argument in args.boards)
    chunks = iter(partial(cast(BufferedReader, sys.stdin.buffer).read1, CHUNK_BYTES), b"")
    return read_boards(decode(chunks, "standard input", args.encoding), args.size)


def write_boards(boards: Boards, size: Size, scores: Scores | None = None) -> None:
    """Writes what `str(Board)` would, with each score after a colon, as one block of bytes."""
    layout = np.frombuffer(str(Board(size, ("a",) * size.cells)).encode(), np.uint8)
    endings = np.array([b"\n"]) if scores is None else _endings(scores)
    lines = np.empty(len(boards), [("board", np.uint8, layout.shape), ("end", endings.dtype)])
    if len(layout) == size.cells:
        lines["board"] = boards + layout
    else:
        lines["board"] = layout
        lines["board"][:, layout == ord("a")] += boards
    lines["end"] = endings
    write(lines.tobytes().replace(b"\0", b""))


def write(data: bytes) -> None:
    """At once, so that another program can wait for the answer to each line."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _endings(scores: Scores) -> np.ndarray[tuple[int, ...], np.dtype[np.bytes_]]:
    """Formats each distinct score once."""
    if scores.max() < len(scores):
        distinct, which = np.arange(scores.max() + 1), scores
    else:
        distinct, which = np.unique(scores, return_inverse=True)
    return np.array([b": %d\n" % score for score in distinct.tolist()])[which]


def _argument(text: str, args: Namespace) -> Board:
    is_file = False
    with suppress(OSError):  # a large board is too long for a file's name
        is_file = Path(text).exists() and not Path(text).is_dir()
    if is_file:
        with Path(text).open("rb") as file:
            return _read(file.read(4 * MAX_CHARACTERS + 8), text, args)
    if text.lower().endswith((".txt", ".csv")):
        raise BoggleError(f"{text}: no such file")
    return Board.parse(text, args.size)


def _read(data: bytes, source: str, args: Namespace) -> Board:
    text = "".join(decode([data], source, args.encoding))
    try:
        return Board.parse(text, args.size)
    except BoggleError as error:
        raise BoggleError(f"{source}: {error}") from None
