"""Turns a word list into sorted, distinct, playable words.

Each line of the result is a word's tiles (q for qu). Where the list writes the word otherwise,
all its written forms follow: "masse Masse Maße".
"""

from dataclasses import dataclass

import polars as pl

from boggle.errors import BoggleError
from boggle.kernels.limits import MAX_LENGTH
from boggle.words.catalogue import Source
from boggle.words.entries import read_entries
from boggle.words.folding import fold


@dataclass(frozen=True)
class Normalized:
    text: bytes
    counts: dict[str, int]  # entries read, those dropped for each reason, and words kept
    notes: list[str]


def normalize(source: Source) -> Normalized:
    read = read_entries(source)
    written = read.entries if source.reading.keep_case else read.entries.str.to_lowercase()
    written = written.str.normalize("NFC")
    words = pl.DataFrame({"word": _folded(written), "written": written})
    counts = {"entries": words.height}

    word = pl.col("word")
    for reason, playable in {
        "not only letters": word.str.contains("^[a-z]+$"),
        "q without u": ~word.str.contains("q([^u]|$)"),
        f"over {MAX_LENGTH} letters": word.str.len_bytes() <= MAX_LENGTH,
    }.items():
        before, words = words.height, words.filter(playable)
        counts[reason] = before - words.height
    if words.is_empty():
        raise BoggleError(f"{source.path} holds no playable word")

    lines = _lines(words)
    counts |= {"duplicates": words.height - len(lines), "kept": len(lines)}
    return Normalized(lines.str.join("\n").item().encode() + b"\n", counts, read.notes)


def _folded(written: pl.Series) -> pl.Series:
    """Folds each distinct character once, not each word."""
    lower = written.str.to_lowercase()
    foreign = lower.str.extract_all(r"[^\x00-\x7f]").explode(empty_as_null=False).unique()
    if foreign.is_empty():
        return lower
    return lower.str.replace_many({character: fold(character) for character in foreign})


def _lines(words: pl.DataFrame) -> pl.Series:
    word, written = pl.col("word"), pl.col("written")
    respelt = words.filter(word != written)["word"]
    forms = (
        words.filter(word.is_in(respelt.implode()))
        .unique()
        .sort("written")
        .group_by("word")
        .agg(written)
        .with_columns(written.list.join(" "))
    )
    tiles = word.str.replace_all("qu", "q", literal=True)
    return (
        words.select(word.unique())
        .join(forms, on="word", how="left")
        .select(pl.concat_str(tiles, written, separator=" ", ignore_nulls=True).sort())
        .to_series()
    )
