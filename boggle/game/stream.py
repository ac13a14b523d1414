"""Reads boards from lines of text, fast enough for pipes of millions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import IncrementalNewlineDecoder
from itertools import groupby
from string import ascii_lowercase, digits

import numpy as np

from boggle.errors import BoggleError
from boggle.game.batch import Boards
from boggle.game.board import MAX_CHARACTERS, Board
from boggle.game.grid import Size, SizeLike

_SCORE_AFTER = re.compile(r":\s*\d+$")
_LAYOUT = str.maketrans(ascii_lowercase + digits, "a" * 26 + "0" * 10)
_KINDS = {"a": "[a-z]", "0": "[0-9]"}


def read_boards(
    chunks: Iterable[str], size: SizeLike | None = None
) -> Iterator[Board | tuple[Boards, Size]]:
    """Yields a board a line, in order. Lines laid out like the one before come as one array.

    Blank lines are skipped, as is a score after the board.
    """
    number = 0
    for text in _whole_lines(chunks):
        start = 0
        while start < len(text):
            line = text[start : text.index("\n", start) + 1]
            start, number = start + len(line), number + 1
            if line.isspace():
                continue
            try:
                board = _parse(line, size)
            except BoggleError as error:
                raise BoggleError(f"line {number}: {error}") from None
            yield board
            if len(alike := _boards_like(line, board, text, start, size)):
                yield alike, board.size
                start, number = start + len(alike) * len(line), number + len(alike)


def _parse(line: str, size: SizeLike | None) -> Board:
    return Board.parse(_SCORE_AFTER.sub("", line.strip()), size)


def _boards_like(line: str, board: Board, text: str, start: int, size: SizeLike | None) -> Boards:
    """The boards from `start` on that differ from `line` only in their letters and digits."""
    columns = [column for column, character in enumerate(line) if character.isalpha()]
    plain = line.isascii() and len(columns) == board.size.cells and board.letters
    run = _lines_like(line.translate(_LAYOUT)).match(text, start) if plain else None
    if run is None:
        return np.empty((0, board.size.cells), np.uint8)
    rows = np.frombuffer(run[0].encode(), np.uint8).reshape(-1, len(line))
    for row in _rows_with_several_qu(rows):
        try:
            _parse(rows[row].tobytes().decode(), size)
        except BoggleError:
            rows = rows[:row]
            break
    side_by_side = columns[-1] - columns[0] + 1 == len(columns)
    letters = rows[:, columns[0] : columns[-1] + 1] if side_by_side else rows[:, columns]
    return np.ascontiguousarray(letters - np.uint8(ord("a")))


def _whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    rest, newlines = "", IncrementalNewlineDecoder(None, translate=True)
    for chunk in chunks:
        text, newline, rest = (rest + newlines.decode(chunk.lower())).rpartition("\n")
        yield text + newline
        if len(rest) > MAX_CHARACTERS:
            break
    yield rest + "\n"


@lru_cache(64)
def _lines_like(layout: str) -> re.Pattern[str]:
    parts = (
        f"{_KINDS.get(character) or re.escape(character)}{{{len(list(run))}}}"
        for character, run in groupby(layout)
    )
    return re.compile(f"(?:{''.join(parts)})++")


def _rows_with_several_qu(rows: Boards) -> list[int]:
    """Those might also be read as a smaller board."""
    text = rows.ravel()
    q_places = np.flatnonzero(text[:-1] == ord("q"))
    qu_rows = q_places[text[q_places + 1] == ord("u")] // rows.shape[1]
    several: list[int] = qu_rows[1:][qu_rows[1:] == qu_rows[:-1]].tolist()
    return several
