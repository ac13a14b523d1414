"""Picks the entries out of a word list's lines. Where a file is unclear, it asks."""

import io
import zlib
from dataclasses import dataclass

import polars as pl
from xopen import xopen

from boggle.errors import BoggleError
from boggle.system.text import decode
from boggle.words.catalogue import MAX_BYTES, Source, check_size

ENTRY = r'[^\s,;:|"=]+'
WORD = r"\pL[\pL\pM'\u2019-]*"
SEPARATORS = (" +", r" *\t\s*", r"\s*,\s*", r"\s*;\s*", r"\s*\|\s*")
ONLY_WORDS = "|".join(rf'^"?{WORD}"?(?:{gap}"?{WORD}"?)+(?:{gap})?$' for gap in SEPARATORS)
CAPITALS_THEN_SMALL = r"^\p{Lu}{2,}\s.*\p{Ll}"
SEVERAL = rf'^"?{ENTRY}[\s,;:|"=].*\pL'
TITLES = {"word", "words", "wordlist", "dictionary", "lexicon", "wort", "wörter", "wortliste"}
PATTERN_LINES = 20  # fewer show no habit that a first line could break


@dataclass(frozen=True)
class Entries:
    entries: pl.Series
    notes: list[str]  # what was taken to be no word, for the user to see


def read_entries(source: Source) -> Entries:
    lines = _lines(source)
    reading, notes = source.reading, []
    if reading.title:
        lines = lines[1:]
    several = lines.filter(pl.col("text").str.contains(SEVERAL))
    layout = reading.lines
    if reading.title is None and layout != "all" and lines.height > 1:
        if several["number"].to_list() == [lines["number"][0]]:
            notes.append(f"{_place(source, lines)} is taken for a title")
            lines, several = lines[1:], several[1:]
        elif _stands_out(lines["text"]):
            raise BoggleError(
                f"{_place(source, lines)} could be a title or a word; say --title yes or --title no"
            )
    if layout is None and several.height:
        if not _are_definitions(several["text"]):
            raise BoggleError(
                f"{_place(source, several)} could be several words or a word and its definition; "
                "say --lines all, --lines first, or --lines whole to leave out phrases"
            )
        notes.append(
            f"{_place(source, several)} and its like are taken for a word and a definition"
        )
    text = lines["text"]
    if layout == "all":
        return Entries(text.str.extract_all(ENTRY).explode(empty_as_null=False), notes)
    if layout == "whole":
        return Entries(text, notes)
    return Entries(text.str.extract(f"({ENTRY})").fill_null(""), notes)


def _lines(source: Source) -> pl.DataFrame:
    """The lines with their numbers, less blank lines, comments and a count before the word."""
    try:
        with xopen(io.BytesIO(source.data), "rb", threads=0) as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BoggleError(f"cannot unpack {source.path}: {error}") from None
    check_size(source.path, len(data))
    whole = "".join(decode([data], str(source.path), source.reading.encoding))
    split = pl.Series("text", [whole]).str.replace_all(r"\r\n?", "\n").str.split("\n")
    text = pl.col("text")
    return (
        split.explode(empty_as_null=False)
        .to_frame()
        .with_row_index("number", 1)
        .with_columns(text.str.strip_chars().str.replace(r"^\d+[.):]?[\s,;]+", ""))
        .filter(text != "", ~text.str.starts_with("#"))
    )


def _place(source: Source, lines: pl.DataFrame) -> str:
    number, text = lines.row(0)
    return f"{source.path}, line {number}: {text[:40]!r}"


def _are_definitions(lines: pl.Series) -> bool:
    """Prose has punctuation or another case than its headword, or it repeats its words."""
    words = lines.head(100_000).str.to_lowercase().str.extract_all(WORD)
    if words.explode(empty_as_null=False).is_sorted():
        return False
    prose = ~lines.str.contains(ONLY_WORDS) | lines.str.contains(CAPITALS_THEN_SMALL)
    if prose.sum() > len(lines) / 2:
        return len(lines) > 1
    heads, later = words.list.first(), words.list.slice(1).explode(empty_as_null=False)
    return later.n_unique() <= len(later) / 2 and heads.n_unique() > len(heads) * 0.9


def _stands_out(lines: pl.Series) -> bool:
    """Whether the first line breaks the layout, the order or the letter case of all the others."""
    gaps = lines.str.extract(f'^"?{ENTRY}"?(.?)')
    if len(lines) > 2 and gaps[1:].n_unique() == 1 and gaps[0] != gaps[1]:
        return True
    words = lines.str.extract(f"({ENTRY})").fill_null("")
    folded = words.str.to_lowercase()
    named = folded[0] in TITLES
    if len(words) <= PATTERN_LINES and not named:
        return False
    out_of_order = not folded.is_sorted() and (named or folded[1:].is_sorted())
    cases = (words == folded, words == words.str.to_uppercase())
    return out_of_order or any(in_case[1:].all() and not in_case[0] for in_case in cases)
