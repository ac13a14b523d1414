"""Derives the bundled word lists from two Debian packages. NOTICE.md names their sources.

apt-get download scowl tanglet-data
for package in *.deb; do dpkg -x "$package" unpacked; done
python wordlists/derive.py unpacked
"""

import gzip
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
SCOWL_LEVELS = {"scowl.txt": 80, "scowl-common.txt": 35}


def scowl_words(root: Path, level: int) -> set[bytes]:
    return {
        word
        for path in (root / "usr/share/dict/scowl").glob("*-words.*")
        if int(path.suffix[1:]) <= level
        for word in path.read_bytes().splitlines()
        if re.fullmatch(rb"[a-z]+", word)
    }


def german_words(root: Path) -> set[bytes]:
    """A line holds a word's tiles, then its written forms unless that is just lower case."""
    data = gzip.decompress((root / "usr/share/tanglet/gamedata/de/words").read_bytes())
    entries = (line.split() for line in data.splitlines())
    return {form for tiles, *forms in entries for form in forms or [tiles.lower()]}


def as_lines(words: set[bytes]) -> bytes:
    return b"".join(word + b"\n" for word in sorted(words))


def main(root: Path) -> None:
    for name, level in SCOWL_LEVELS.items():
        (HERE / name).write_bytes(as_lines(scowl_words(root, level)))
    (HERE / "de.txt.gz").write_bytes(gzip.compress(as_lines(german_words(root)), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
