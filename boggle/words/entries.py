"""Picks the entries out of a word list, by the layouts that docs/wordlists.md states.

Where a file could be read in two ways, it asks.
"""

from dataclasses import dataclass
from itertools import chain

import polars as pl

from boggle.errors import BoggleError
from boggle.words.catalogue import Source
from boggle.words.lines import joined, read_lines, read_text
from boggle.words.tables import DELIMITERS, HEADINGS, read_json, read_table

MOST_LOST = 0.02  # of the entries, for reasons that are not ordinary
PATTERN_LINES = 20  # fewer show no habit that a first line could break

GAP = r'[\s,;:|"=]'
ENTRY = r'[^\s,;:|"=]+'
NUMBER = r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?[%.)]?"
COUNTS_BEFORE = rf'^(?:"?{NUMBER}{GAP}+)+'
MARKS_AFTER = r"[#$%*+^!?†‡]+$"
SEVERAL = rf'^"?{ENTRY}{GAP}.*\pL'
ONLY_NUMBERS_AFTER = rf'^"?{ENTRY}(?:{GAP}+{NUMBER})+{GAP}*$'
# After a colon, a dash, an equals sign or a bracket; or in small letters after a word in capitals.
MARKED_DEFINITION = (
    rf'^"?{ENTRY}"?(?:\s*[:=]|\s+[-\u2013\u2014]\s|\s+[\[(])|^\p{{Lu}}{{2,}}\S?\s.*\p{{Ll}}'
)


@dataclass(frozen=True)
class Entries:
    table: pl.DataFrame  # each `entry`, with the `number` of its line
    repeats: int  # further ones, which only repeat those
    notes: list[str]  # what was taken to be no word, for the user to see


def read_entries(source: Source) -> Entries:
    pieces, blank_lines = read_text(source), 0
    for first in pieces:
        if first.strip():
            break
        blank_lines += first.count("\n")
    else:
        raise BoggleError(f"{source.path} holds no playable word")
    pieces = chain(["\n" * min(blank_lines, 10**6) + first], pieces)
    start = first.lstrip()
    if start.startswith("<"):
        raise BoggleError(
            f"{source.path} is a web page, not a word list; save the raw file instead"
        )
    if start[0] in "[{" and start[1:].lstrip()[:1] in '"[]{}0123456789':
        return Entries(read_json(source, joined(source, pieces)), 0, [])

    lines, notes = read_lines(source, pieces), list[str]()
    _refuse_hunspell(source, lines.table)
    body = lines.table[1:] if source.reading.title else lines.table
    table = None if source.reading.lines else read_table(source, body)
    if table is None:
        table = _read_plain(source, body, notes)
    unmarked = pl.col("entry").str.replace(rf"(\pL){MARKS_AFTER}", "$1")
    return Entries(table.with_columns(unmarked), lines.repeats, notes)


def _read_plain(source: Source, lines: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    """A word a line, with or without a count, a mark or a definition."""
    layout, text = source.reading.lines, pl.col("text")
    lines = lines.with_columns(whole=text, text=text.str.replace(COUNTS_BEFORE, ""))
    several = lines.filter(text.str.contains(SEVERAL), ~text.str.contains(ONLY_NUMBERS_AFTER))
    may_have_title = source.reading.title is None and layout != "all" and lines.height > 1
    if may_have_title and several["number"].to_list() == [lines["number"][0]]:
        notes.append(f"{_place(source, lines)} is taken for a title")
        lines, several, may_have_title = lines[1:], several[1:], False

    first_word = text.str.extract(f"({ENTRY})").fill_null("")
    if layout is None and several.height:
        unclear = several.filter(~text.str.contains(MARKED_DEFINITION))
        if unclear.is_empty() or _are_definitions(lines["text"], several.height):
            notes.append(f"{_place(source, several)} and its like are a word and its definition")
        elif unclear.height <= MOST_LOST * lines.height:
            is_phrase = pl.col("number").is_in(unclear["number"].implode())
            first_word = pl.when(is_phrase).then(text).otherwise(first_word)
        else:
            raise BoggleError(f"{_place(source, unclear)} {_ways_out(lines, unclear)}")
    if may_have_title and _stands_out(lines["text"], several.height == lines.height):
        raise BoggleError(
            f"{_place(source, lines)} could be a title or a word; say --title yes or --title no"
        )
    words = text.str.extract_all(ENTRY)
    chosen = {"all": words, "last": words.list.last(), "whole": text}.get(layout or "", first_word)
    table = lines.select("number", entry=chosen)
    return (table.explode("entry", empty_as_null=False) if layout == "all" else table).drop_nulls()


def _are_definitions(lines: pl.Series, several: int) -> bool:
    """Whether every line is a headword and then prose.

    Headwords are in order, or end with a tab or a comma and hardly repeat. Prose has spaces, and
    unlike a list of words it repeats a word or has punctuation.
    """
    if several < len(lines) or len(lines) < 2:
        return False
    heads = lines.str.extract(f"({ENTRY})").str.to_lowercase()
    rests = lines.str.extract(f'^"?{ENTRY}{GAP}+(.*)').head(10_000)
    words = rests.str.to_lowercase().str.extract_all(r"\pL+").explode(empty_as_null=False)
    is_prose = rests.str.contains(r"\pL \pL").any() and (
        words.is_duplicated().any() or rests.str.contains(r"[.()\[]").any()
    )
    set_apart = lines.str.contains(f'^"?{ENTRY}"?[{DELIMITERS}]').all()
    distinct = heads.n_unique() > len(heads) / 2
    return bool(is_prose and distinct and (heads.is_sorted() or set_apart))


def _ways_out(lines: pl.DataFrame, unclear: pl.DataFrame) -> str:
    rows = unclear["text"].head(100).str.extract_all(ENTRY).to_list()
    if all(sorted(row[-1]) == list(row[0]) for row in rows):
        return "has a word's letters in order, and then the word; say --lines last"
    if lines.height > 1 and lines["whole"].str.contains(f"[{DELIMITERS}]").all():
        return (
            "could be a row of a table or several words; give the words' column by its name or "
            "number with --column, or say --lines all"
        )
    return (
        "could be several words or a word and its definition; "
        "say --lines all, --lines first, or --lines whole to leave out phrases"
    )


def _refuse_hunspell(source: Source, lines: pl.DataFrame) -> None:
    first = lines.head(1000)
    flagged = first.filter(pl.col("text").str.contains(r"^[^\s/]+/\w"))
    if flagged.height > MOST_LOST * first.height and lines["text"][0].isdecimal():
        raise BoggleError(
            f"{_place(source, flagged)} is a stem of a Hunspell dictionary, which does not list "
            "the words; make the list with `unmunch FILE.dic FILE.aff` or `aspell expand`"
        )


def _place(source: Source, lines: pl.DataFrame) -> str:
    line = lines.row(0, named=True)
    return f"{source.path}, line {line['number']}: {line.get('whole', line['text'])[:40]!r}"


def _stands_out(lines: pl.Series, all_several: bool) -> bool:
    """Whether the first line breaks the layout, the order or the letter case of all the others."""
    gaps = lines.str.extract(f'^"?{ENTRY}"?(.?)')
    if len(lines) > 2 and gaps[1:].n_unique() == 1 and gaps[0] != gaps[1]:
        return True
    words = lines.str.extract(f"({ENTRY})").fill_null("")
    folded = words.str.to_lowercase()
    named = folded[0] in HEADINGS and not all_several
    if len(words) <= PATTERN_LINES and not named:
        return False
    out_of_order = not folded.is_sorted() and (named or folded[1:].is_sorted())
    cases = (words == folded, words == words.str.to_uppercase())
    return out_of_order or any(in_case[1:].all() and not in_case[0] for in_case in cases)
