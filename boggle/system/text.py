"""Turns users' bytes into text, and times into words."""

import codecs
from collections.abc import Iterable, Iterator

import webencodings

from boggle.errors import BoggleError


def decode(chunks: Iterable[bytes], source: str, encoding: str | None = None) -> Iterator[str]:
    """Reads UTF-8, or what a byte-order mark or `encoding` says. `source` is for messages."""
    name = encoding or "utf-8"
    try:
        "a".encode(name)
    except LookupError:
        raise BoggleError(f"unknown encoding {name!r}") from None
    codec = webencodings.Encoding(name, codecs.lookup(name))
    line = 1
    try:
        for text in webencodings.iter_decode(chunks, codec, errors="strict")[0]:
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                break
            line += text.count("\n")
            yield text
        else:
            return
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
    raise BoggleError(
        f"{source}, line {line}: this is not {name} text; name its encoding with --encoding"
    )


def duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= (4 if unit == "days" else 2) * length:
            return f"{seconds / length:,.1f} {unit}"
    return f"{seconds:.0f} s"
