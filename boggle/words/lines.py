"""The text of a word list, read in pieces so that memory follows its distinct lines."""

import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import IncrementalNewlineDecoder

import polars as pl
from xopen import xopen

from boggle.errors import BoggleError
from boggle.system.text import decode
from boggle.words.catalogue import Source, check_size

CHUNK_BYTES = 1 << 20
MAX_LINE = 64_000_000  # characters; also the most for a JSON file
JUNK_LINES = 100_000  # with not a letter among them
BLANK_OR_COMMENT = r"^(?:#|[\s,;]*$)"  # a spreadsheet saves a blank row with its commas


@dataclass(frozen=True)
class Lines:
    table: pl.DataFrame  # `number` and stripped `text`, less blank lines and comments
    repeats: int  # lines that were left out because they had come just before


def read_text(source: Source) -> Iterator[str]:
    """Unpacked and decoded, with every kind of line end as a newline."""
    if source.data.startswith(b"PK\x03\x04"):
        raise BoggleError(
            f"{source.path} is a zip archive or an office file; unpack it, or save it as text"
        )
    newlines = IncrementalNewlineDecoder(None, translate=True)
    for text in decode(_unpacked(source), str(source.path), source.reading.encoding):
        yield newlines.decode(text)


def joined(source: Source, pieces: Iterator[str]) -> str:
    kept, length = [], 0
    for piece in pieces:
        kept.append(piece)
        length += len(piece)
        _check_length(source, length)
    return "".join(kept)


def read_lines(source: Source, pieces: Iterator[str]) -> Lines:
    text = pl.col("text")
    tables = [pl.DataFrame(schema={"number": pl.get_index_type(), "text": pl.String})]
    number, repeats = 1, 0
    for block in _whole_lines(source, pieces):
        if not block.isspace():
            lines = pl.Series("text", [block]).str.split("\n").explode(empty_as_null=False)
            table = lines.str.strip_chars().to_frame().with_row_index("number", number)
            table = table.filter(~text.str.contains(BLANK_OR_COMMENT))
            # A lone quotation mark opens or ends a table's cell of several lines.
            lone_quote = text.str.count_matches('"', literal=True) % 2 == 1
            tables.append(table.filter(text.is_first_distinct() | lone_quote))
            repeats += table.height - tables[-1].height
            if tables[-1].height > JUNK_LINES and not table["text"].str.contains(r"\pL").any():
                raise BoggleError(f"{source.path}, from line {number} on, holds no words")
        number += block.count("\n")
    return Lines(pl.concat(tables, rechunk=True), repeats)


def _whole_lines(source: Source, pieces: Iterator[str]) -> Iterator[str]:
    begun: list[str] = []
    for piece in pieces:
        ended, newline, rest = piece.rpartition("\n")
        if newline:
            yield "".join([*begun, ended, newline])
            begun = []
        begun.append(rest)
        _check_length(source, sum(map(len, begun)))
    yield "".join(begun) + "\n"


def _check_length(source: Source, length: int) -> None:
    if length > MAX_LINE:
        raise BoggleError(
            f"{source.path} is over the limit of {MAX_LINE // 10**6} MB for one line, or for JSON"
        )


def _unpacked(source: Source) -> Iterator[bytes]:
    size = 0
    try:
        with xopen(io.BytesIO(source.data), "rb", threads=0) as file:
            while chunk := file.read(CHUNK_BYTES):
                size += len(chunk)
                check_size(source.path, size)
                yield chunk
    except (OSError, EOFError, zlib.error) as error:
        raise BoggleError(f"cannot unpack {source.path}: {error}") from None
