"""Turns a word list into sorted, distinct, playable words, unless too many would be lost.

Each line of the result is a word as the trie writes it. Where the list writes the word otherwise
than it is played, all its written forms follow: "masse Masse Maße".
"""

from dataclasses import dataclass

import polars as pl

from boggle.errors import BoggleError
from boggle.game.alphabet import Alphabet, presets_for
from boggle.kernels.limits import MAX_LENGTH
from boggle.words.catalogue import Source
from boggle.words.entries import MOST_LOST, read_entries

DISPUTED = "äöüåøæñ"  # tiles of their own in some languages, and spelt out or plain in others
MOST_LOANWORDS = 0.01  # the share of entries that may have those with no alphabet named

NAMES = "names and abbreviations"
PHRASES = "phrases"
FOREIGN = "with other letters"
SYMBOLS = "with digits or signs"
TOO_LONG = f"over {MAX_LENGTH} letters"


@dataclass(frozen=True)
class Normalized:
    text: bytes
    counts: dict[str, int]  # entries read, those dropped for each reason, and words kept
    notes: list[str]


def normalize(source: Source) -> Normalized:
    read, alphabet = read_entries(source), Alphabet.parse(source.reading.alphabet)
    entry, word = pl.col("entry"), pl.col("word")
    entries = read.table.with_columns(entry.str.normalize("NFC"))
    lower = entries["entry"].str.to_lowercase()
    if source.reading.alphabet is None:
        _check_needs_no_alphabet(source, lower)
    entries = entries.with_columns(word=_folded(lower, alphabet), lower=lower)

    # Editors give the first word of a file a capital.
    has_capitals = (lower != entries["entry"])[int(source.reading.title is False) :]
    mixed_case = has_capitals.any() and not has_capitals.all()
    faults = _faults(alphabet, mixed_case and not _capitals_score(source, entries))
    reason = pl.coalesce(pl.when(fault).then(pl.lit(name)) for name, fault in faults.items())
    playable = word.str.contains(f"^[{alphabet.letters}]{{1,{MAX_LENGTH}}}$")
    # Nearly all entries are plainly fine, and are spared the slower tests.
    fine = playable & ~faults[NAMES] & ~faults["q without u"]
    words, dropped = entries.filter(fine), entries.filter(~fine).with_columns(reason=reason)
    if not source.reading.allow_loss:
        _check_loss(source, dropped, entries.height, words.height)
    if words.is_empty():
        raise BoggleError(f"{source.path} holds no playable word")

    shows_case = mixed_case and _has_capital_nouns(source)
    lines = _lines(words.select(word, written="entry" if shows_case else "lower"), alphabet)
    counts = {"entries": entries.height + read.repeats}
    counts |= {name: int((dropped["reason"] == name).sum()) for name in faults}
    counts |= {"duplicates": words.height - len(lines) + read.repeats, "kept": len(lines)}
    counts = {what: count for what, count in counts.items() if count}
    return Normalized(lines.str.join("\n").item().encode() + b"\n", counts, read.notes)


def _faults(alphabet: Alphabet, drops_capitals: bool) -> dict[str, pl.Expr]:
    """The reasons to leave an entry out. The first that holds is counted."""
    word = pl.col("word")
    return {
        PHRASES: word.str.contains(r"\s"),
        SYMBOLS: ~word.str.contains(r"^[\pL\pM.'\u2019-]+$"),
        NAMES: word.str.contains(".", literal=True)
        | (pl.lit(drops_capitals) & (pl.col("entry") != pl.col("lower"))),
        "with apostrophes": word.str.contains("['\u2019]"),
        "with hyphens": word.str.contains("-", literal=True),
        FOREIGN: ~word.str.contains(f"^[{alphabet.letters}]+$"),
        "q without u": pl.lit(alphabet.qu) & word.str.contains("q([^u]|$)"),
        TOO_LONG: word.str.len_chars() > MAX_LENGTH,
    }


def _has_capital_nouns(source: Source) -> bool:
    return source.is_bundled or Alphabet.parse(source.reading.alphabet).name.startswith("german")


def _capitals_score(source: Source, entries: pl.DataFrame) -> bool:
    """In a list of mixed case."""
    reading = source.reading
    if reading.names is not None:
        return bool(reading.names)
    if _has_capital_nouns(source):
        return True
    capitals = entries.filter(pl.col("entry") != pl.col("lower"))
    if capitals.height > entries.height / 2:
        raise BoggleError(
            f"{_place(source, capitals)} and most other entries have capitals, but some do not; "
            "say --names yes if those with capitals are to score, or --names no if not"
        )
    return False


def _check_needs_no_alphabet(source: Source, lower: pl.Series) -> None:
    leaning = lower.filter(lower.str.contains(f"[{DISPUTED}]"))
    if len(leaning) > MOST_LOANWORDS * len(lower):
        counts = {letter: leaning.str.contains(letter).sum() for letter in DISPUTED}
        letters = [letter for letter in DISPUTED if counts[letter] > len(leaning) / 20]
        # Spanish has ü too, and plays it as u.
        presets = presets_for({"ñ"} if "ñ" in letters else set(letters))
        raise BoggleError(
            f"{source.path} has {', '.join(letters)} in {len(leaning) / len(lower):.0%} of its "
            "entries, and languages play those differently; say "
            + " or ".join(f"--alphabet {name}" for name in presets)
            + ", or spell out another"
        )


def _check_loss(source: Source, dropped: pl.DataFrame, entries: int, kept: int) -> None:
    reasons = [SYMBOLS, FOREIGN, TOO_LONG] + [PHRASES] * (source.reading.lines != "whole")
    lost = dropped.filter(pl.col("reason").is_in(reasons))
    if lost.height <= MOST_LOST * entries:
        return
    reason = lost["reason"].mode().sort()[0]
    if reason == FOREIGN:
        way_out = "name their letters with --alphabet, or say --allow-loss to play without them"
    elif kept:
        way_out = "mend them, or say --allow-loss to play without them"
    else:
        return
    raise BoggleError(
        f"{_place(source, lost.filter(reason=reason))} and {lost.height - 1:,} more of "
        f"{entries:,} entries cannot be played ({reason}); {way_out}"
    )


def _place(source: Source, entries: pl.DataFrame) -> str:
    return f"{source.path}, line {entries['number'][0]}: {entries['entry'][0][:40]!r}"


def _folded(lower: pl.Series, alphabet: Alphabet) -> pl.Series:
    """Folds each distinct character once, not each word."""
    others = lower.str.extract_all(f"[^{alphabet.letters}]").explode(empty_as_null=False).unique()
    if others.is_empty():
        return lower
    return lower.str.replace_many({character: alphabet.fold(character) for character in others})


def _lines(words: pl.DataFrame, alphabet: Alphabet) -> pl.Series:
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
    codes = word.str.replace_all("qu", "q", literal=True) if alphabet.qu else word
    if changed := {c: code for c in alphabet.letters if (code := alphabet.to_codes(c)) != c}:
        codes = codes.str.replace_many(changed)
    return (
        words.select(word.unique())
        .join(forms, on="word", how="left")
        .select(pl.concat_str(codes, written, separator=" ", ignore_nulls=True).sort())
        .to_series()
    )
