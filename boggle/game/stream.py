"""Reads boards from lines of text, fast enough for pipes of millions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import IncrementalNewlineDecoder
from itertools import chain, groupby, islice
from string import ascii_lowercase
from typing import Literal

import numpy as np

from boggle.errors import BoggleError
from boggle.game.alphabet import ENGLISH, Alphabet
from boggle.game.batch import Boards
from boggle.game.board import HEADER, MAX_CHARACTERS, Board
from boggle.game.grid import MAX_SIDE, Size, SizeLike

type Rows = Literal["spaced", "usual", "likely"]
"""When lines that could each be a board are taken for rows: if their tiles are spaced and make a
usual size; if they make a usual size; or whenever they are short."""

WIDEST_ROW = 6  # of a real game; a longer line that is a board by itself is taken for one
MAX_GRID_CHUNKS = 100

_AFTER = re.compile(r":\s*\d+(?:\s.*)?$")  # a score, and perhaps words or a count of runs
_SCORE = re.compile(r": *\d+\n")
_COMMENT = re.compile(r"#\s.*\S{3}")  # a # alone is a blank
_JSON = re.compile(r'\{"board": "([^"]+)"')
_BLOCK_END = re.compile(r"\n\s*\n")
_LAYOUT = str.maketrans(ascii_lowercase, "a" * 26)


def read_boards(
    chunks: Iterable[str],
    size: SizeLike | None = None,
    alphabet: Alphabet = ENGLISH,
    rows: Rows = "spaced",
) -> Iterator[Board | tuple[Boards, Size]]:
    """Yields a board a line, in order. Lines laid out like the one before come as one array.

    Blank lines and comments are skipped, as is what a command prints after a board. But if the
    first lines are the `rows` of one board, it yields that board, and any more after blank lines.
    """
    texts = _whole_lines(_with_all_rows(map(str.lower, chunks), size, alphabet, rows))
    first = next(text for text in texts if text)
    block = _BLOCK_END.split(first.strip())[0]
    if are_rows(block.splitlines(), size, alphabet, rows):
        yield from _grids(first + "".join(islice(texts, MAX_GRID_CHUNKS)), size, alphabet)
        if any(text.strip() for text in texts):
            raise BoggleError("so many boards must come a line each, not as grids")
        return
    number = 0
    for scored in chain([first], texts):
        # Scores differ in width, and would set apart lines that are otherwise alike.
        text, start = _SCORE.sub("\n", scored), 0
        while start < len(text):
            line = text[start : text.index("\n", start) + 1]
            start, number = start + len(line), number + 1
            if line.isspace() or _COMMENT.match(line):
                continue
            try:
                board = _parse(line, size, alphabet)
            except BoggleError as error:
                raise BoggleError(f"line {number}: {error}") from None
            yield board
            if len(alike := _boards_like(line, board, text, start, size)):
                yield alike, board.size
                start, number = start + len(alike) * len(line), number + len(alike)


def are_rows(lines: list[str], size: SizeLike | None, alphabet: Alphabet, rows: Rows) -> bool:
    """Whether lines are the rows of one board, and not a board each."""
    if lines and HEADER.match(f"{lines[0]}\n"):
        return True
    if not lines or any(
        _AFTER.search(line) or "/" in line or _COMMENT.match(line) for line in lines
    ):
        return False
    try:
        width = _parse(lines[0], size, alphabet).size.cells
    except BoggleError:
        return len(lines) <= MAX_SIDE + 1 and (rows != "spaced" or len(set(map(len, lines))) < 3)
    if size is not None or len(lines) < 2:
        return False
    is_usual = Size.usual(len(lines) * width) == Size(
        min(len(lines), MAX_SIDE), min(width, MAX_SIDE)
    )
    if len(re.split(r"[\s,;|]+", lines[0].strip(" \t,;|"))) == width:
        return is_usual or (rows == "likely" and len(lines) <= MAX_SIDE)
    if rows != "spaced" and width > WIDEST_ROW and len(lines) == width:
        shape = Size.usual(width)
        raise BoggleError(
            f"this could be {width} boards or one; say --size {shape} or --size {width}x{width}"
        )
    fits = is_usual if rows == "usual" else rows == "likely" and len(lines) <= MAX_SIDE
    return width <= WIDEST_ROW and fits


def _with_all_rows(
    chunks: Iterator[str], size: SizeLike | None, alphabet: Alphabet, rows: Rows
) -> Iterator[str]:
    """Joins the first chunks, so that where they were cut cannot make boards of a grid's rows.

    It waits no longer than it must, since a program may be waiting for the answer to a line.
    """
    start = ""
    for chunk in chunks:
        start += chunk
        lines = start.strip().splitlines()
        if len(lines) > MAX_SIDE + 1 or len(start) > MAX_CHARACTERS:
            break
        if rows == "spaced" and lines and start.endswith("\n"):
            grids = ([lines[0]] * height for height in range(2, WIDEST_ROW + 1))
            if not any(are_rows(grid, size, alphabet, rows) for grid in grids):
                break
    else:
        start += "\n"
    return chain([start], chunks)


def _grids(text: str, size: SizeLike | None, alphabet: Alphabet) -> list[Board]:
    """Blank lines set boards apart only where each has several rows."""
    blocks = _BLOCK_END.split(text.strip())
    apart = all("\n" in block for block in blocks)
    return [Board.parse(block, size, alphabet) for block in (blocks if apart else [text])]


def _parse(line: str, size: SizeLike | None, alphabet: Alphabet) -> Board:
    as_json = _JSON.match(line)
    return Board.parse(as_json[1] if as_json else _AFTER.sub("", line.strip()), size, alphabet)


def _boards_like(line: str, board: Board, text: str, start: int, size: SizeLike | None) -> Boards:
    """The boards from `start` on that differ from `line` only in their letters."""
    columns = [column for column, character in enumerate(line) if character.isalpha()]
    plain = line.isascii() and len(columns) == board.size.cells and bool(board.letters)
    plain = plain and board.alphabet.letters.startswith(ascii_lowercase)
    run = _lines_like(line.translate(_LAYOUT)).match(text, start) if plain else None
    if run is None:
        return np.empty((0, board.size.cells), np.uint8)
    rows = np.frombuffer(run[0].encode(), np.uint8).reshape(-1, len(line))
    for row in _rows_with_several_qu(rows):
        try:
            _parse(rows[row].tobytes().decode(), size, board.alphabet)
        except BoggleError:
            rows = rows[:row]
            break
    side_by_side = columns[-1] - columns[0] + 1 == len(columns)
    letters = rows[:, columns[0] : columns[-1] + 1] if side_by_side else rows[:, columns]
    return np.ascontiguousarray(letters - np.uint8(ord("a")))


def _whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    rest, newlines = "", IncrementalNewlineDecoder(None, translate=True)
    for chunk in chunks:
        text, newline, rest = (rest + newlines.decode(chunk)).rpartition("\n")
        yield text + newline
        if len(rest) > MAX_CHARACTERS:
            break
    yield rest + "\n"


@lru_cache(64)
def _lines_like(layout: str) -> re.Pattern[str]:
    parts = (
        f"{'[a-z]' if character == 'a' else re.escape(character)}{{{len(list(run))}}}"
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
