"""Boards in from arguments, files and pipes, and out as lines."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import cast

import numpy as np

from boggle.cli import options
from boggle.errors import BoggleError
from boggle.game.alphabet import Alphabet
from boggle.game.batch import Boards, Scores, to_strings
from boggle.game.board import Board
from boggle.game.grid import Size
from boggle.game.stream import Rows, are_rows, read_boards
from boggle.system.text import decode

CHUNK_BYTES = 1 << 18

type Item = Board | tuple[Boards, Size]


def add_board(parser: ArgumentParser) -> None:
    parser.add_argument("board", nargs="*", help="its letters or a file; default: standard input")
    parser.add_argument("--letters", nargs="+", default=[], help="the board, never a file's name")
    options.add_size(parser)


def add_boards(parser: ArgumentParser) -> None:
    parser.add_argument("boards", nargs="*", help="or files; default: lines of standard input")
    options.add_size(parser)


def each_board(args: Namespace, alphabet: Alphabet) -> Iterator[Board]:
    """For `add_board`, where short arguments or lines are more likely rows than boards."""
    words = args.board + args.letters
    items: Iterable[Item]
    if args.letters or (words[1:] and _are_pieces(words, args, alphabet)):
        items = [Board.parse(" ".join(words), args.size, alphabet)]
    else:
        if words in ([], ["-"]) and sys.stdin and sys.stdin.isatty():
            print("Type or paste the board, then press Ctrl-D.", file=sys.stderr)
        items = (item for word in words or ["-"] for item in _read(word, args, alphabet, "likely"))
    found = (*unpacked(alphabet, item) for item in items)
    if (first := next(found, None)) is None:
        raise BoggleError("the board is empty")
    return chain([first], found)


def many_boards(args: Namespace, alphabet: Alphabet) -> Iterator[Item]:
    """For `add_boards`, where each argument is a board or a file."""
    for word in args.boards or ["-"]:
        yield from _read(word, args, alphabet, "spaced" if word == "-" else "usual")


def unpacked(alphabet: Alphabet, item: Item) -> list[Board]:
    if isinstance(item, Board):
        return [item]
    return [Board.of(letters, item[1], alphabet) for letters in to_strings(item[0], alphabet)]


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
    return np.array([b": %d\n" % score for score in distinct.tolist()], np.bytes_)[which]


def _are_pieces(words: list[str], args: Namespace, alphabet: Alphabet) -> bool:
    """Whether arguments are the rows or the tiles of one board."""
    if any(map(_is_file, words)):
        return False
    return min(map(len, words)) < 4 or are_rows(words, args.size, alphabet, "likely")


def _is_file(text: str) -> bool:
    with suppress(OSError, ValueError):  # a large board is too long for a file's name
        return Path(text).exists() and not Path(text).is_dir()
    return False


def _read(word: str, args: Namespace, alphabet: Alphabet, rows: Rows) -> Iterator[Item]:
    """Takes a board, a file's name, or - for standard input."""
    if word == "-":
        if sys.stdin is None:
            raise BoggleError("standard input is closed; give the board as an argument")
        yield from _boards_in(cast(BufferedReader, sys.stdin.buffer), args, alphabet, rows)
    elif _is_file(word):
        with Path(word).open("rb") as file:
            try:
                yield from _boards_in(file, args, alphabet, rows, word)
            except BoggleError as error:
                raise BoggleError(f"{word}: {str(error).removeprefix(f'{word}, ')}") from None
    elif word.lower().endswith((".txt", ".csv")):
        raise BoggleError(f"{word}: no such file")
    else:
        yield Board.parse(word, args.size, alphabet)


def _boards_in(
    file: BufferedReader,
    args: Namespace,
    alphabet: Alphabet,
    rows: Rows,
    name: str = "standard input",
) -> Iterator[Item]:
    # A filter answers each line as it comes. Elsewhere all rows must be there to be told apart.
    chunks = iter(partial(file.read1 if rows == "spaced" else file.read, CHUNK_BYTES), b"")
    return read_boards(decode(chunks, name, args.encoding), args.size, alphabet, rows)
