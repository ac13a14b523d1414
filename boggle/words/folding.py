"""How written letters become the letters a to z."""

import unicodedata

SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l"}


def fold(word: str) -> str:
    """Lower case, umlauts and ligatures spelt out, and other accents dropped."""
    spelt = unicodedata.normalize("NFC", word.lower()).translate(str.maketrans(SPELT_OUT))
    parts = unicodedata.normalize("NFKD", spelt)
    return "".join(part for part in parts if not unicodedata.combining(part))


def to_tiles(word: str) -> str:
    return word.replace("qu", "q")


def from_tiles(tiles: str) -> str:
    return tiles.replace("q", "qu")
