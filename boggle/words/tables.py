"""Word lists that are tables or JSON."""

import io
import json
import re
from typing import Any

import polars as pl

from boggle.errors import BoggleError
from boggle.words.catalogue import Source

HEADINGS = {"word", "words", "wordlist", "dictionary", "lexicon", "wort", "wörter", "wortliste"}
HEADINGS |= {"mot", "mots", "palabra", "parola", "woord", "ord", "sana"}
DELIMITERS = "\t;|,"


def read_json(source: Source, text: str) -> pl.DataFrame:
    """An array of words, an array of objects, or an object whose keys are the words."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise BoggleError(
            f"{source.path}, line {error.lineno}: this is not JSON: {error.msg.lower()}"
        ) from None
    except RecursionError, ValueError:
        raise BoggleError(f"{source.path} is not a JSON list of words") from None
    column = source.reading.column
    if isinstance(value, dict):
        arrays = [key for key in value if isinstance(value[key], list)]
        named = [key for key in arrays if key == column or key.lower() in HEADINGS]
        wraps = named and len(arrays) < len(value) + (len(value) == 1) and len(value) < 20
        value = value[named[0]] if wraps else _keys(source, value, arrays)
    if value and all(isinstance(item, dict) for item in value):
        key = _named_column(source, list(value[0]), "its objects")
        value = [item.get(key) for item in value]
    for number, item in enumerate(value, 1):
        if not isinstance(item, str):
            raise BoggleError(f"{source.path}, entry {number}: {json.dumps(item)[:40]} is no word")
    words = pl.Series(
        "entry", [item.encode(errors="replace").decode() for item in value], pl.String
    )
    return words.str.strip_chars().to_frame().with_row_index("number", 1)


def _keys(source: Source, value: dict[str, Any], arrays: list[str]) -> list[str]:
    """Arrays of words under other keys, as by first letter, leave it unclear which are meant."""
    if source.reading.column == "keys" or not arrays:
        return list(value)
    if source.reading.column == "values":
        return [*value[key] for key in arrays]
    raise BoggleError(
        f"{source.path}: the words could be the object's keys, such as {arrays[0][:40]!r}, or be "
        "in its arrays; say --column keys or --column values"
    )


def read_table(source: Source, lines: pl.DataFrame) -> pl.DataFrame | None:
    """None unless --column was given, or one of the first two lines heads a column of words."""
    column = source.reading.column
    numbered = column is not None and column.isdecimal()
    for start, first in enumerate(lines["text"].head(2)):
        delimiter = next((mark for mark in DELIMITERS if mark in first), " ")
        cells = [cell.strip(' "') for cell in re.split(f"{re.escape(delimiter)} *", first)]
        names = [cell.lower() for cell in cells]
        if numbered:
            place = int(column or 0) - 1
            if not 0 <= place < len(cells):
                continue
        elif column:
            if column.lower() not in names:
                continue
            place = names.index(column.lower())
        elif len(found := [at for at, name in enumerate(names) if name in HEADINGS]) == 1:
            place = found[0]
            if not _is_header(lines["text"][start:], delimiter, len(cells), place):
                continue
        else:
            continue
        has_header = not numbered or names[place] in HEADINGS
        return _column(source, lines[start + has_header :], delimiter, place)
    if column is not None:
        raise BoggleError(f"{source.path}: its first lines have no column {column!r}")
    return None


def _is_header(lines: pl.Series, delimiter: str, columns: int, place: int) -> bool:
    """A title such as "My words" is not, nor is the word "word" with its count."""
    if columns < 2 or len(lines) < 2 or re.search(r"[\t;|, ]\d+\b", lines[0]):
        return False
    if delimiter == " ":
        rows = [line.split(" ") for line in lines.head(100).str.replace_all(" +", " ")]
        return all(len(row) == columns and row[place][0].isalpha() for row in rows)
    outside_quotes = "".join(lines.head(100).str.join("\n").item().split('"')[::2])
    return all(delimiter in row for row in outside_quotes.splitlines())


def _column(source: Source, lines: pl.DataFrame, delimiter: str, place: int) -> pl.DataFrame:
    if delimiter == " ":
        words = lines["text"].str.extract_all(r"\S+").list.get(place, null_on_oob=True)
        return lines.select("number", entry=words.fill_null(""))
    # Each row keeps its line's number, as a first column.
    rows = lines.select(pl.concat_str("number", "text", separator=delimiter).str.join("\n")).item()
    try:
        table = pl.read_csv(
            io.StringIO(rows),
            has_header=False,
            separator=delimiter,
            columns=[0, place + 1],
            infer_schema=False,
            truncate_ragged_lines=True,
        )
    except pl.exceptions.PolarsError as error:
        cause = str(error).splitlines()[0]
        raise BoggleError(f"{source.path} cannot be read as a table: {cause}") from None
    words = table[:, -1].fill_null("").str.strip_chars(' "')
    return pl.DataFrame({"number": table[:, 0].cast(pl.get_index_type()), "entry": words})


def _named_column(source: Source, names: list[str], owner: str) -> str:
    wanted = {source.reading.column.lower()} if source.reading.column else HEADINGS
    if len(found := [name for name in names if name.lower() in wanted]) != 1:
        raise BoggleError(
            f"{source.path}: {owner} have the keys {', '.join(names)[:80]}; "
            "name the one with the words by --column"
        )
    return found[0]
