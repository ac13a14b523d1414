"""A page of the ledger: a heading, then a line for each finished class. See docs/formats.md."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from boggle import kernels
from boggle.proof.claim.claim import check_format
from boggle.system import provenance

FORMAT = 2


class Record(NamedTuple):
    seconds: float  # of CPU time
    boards: dict[str, int]  # in canonical form, with their scores

    def from_score(self, threshold: int) -> dict[str, int]:
        return {board: score for board, score in self.boards.items() if score >= threshold}


@dataclass(frozen=True)
class Maker:
    commit: str
    build: str  # of the kernels
    processor: str

    @classmethod
    def here(cls) -> Maker:
        return cls(provenance.commit(), kernels.default_build(), provenance.processor())

    def __str__(self) -> str:
        return f"commit {self.commit}, {self.build} kernels, {self.processor}"

    def answers_to(self, name: str) -> bool:
        """A commit may be given by seven digits or more."""
        digits = min(len(name), 12)
        same_commit = digits >= 7 and name[:digits] == self.commit[:digits]
        return same_commit or name in (self.commit, self.build, self.processor)


@dataclass(frozen=True)
class Heading:
    subject: str  # its key, which is the name of the page's folder
    threshold: int
    maker: Maker

    def line(self) -> bytes:
        stated = {"format": FORMAT, "threshold": self.threshold, **asdict(self.maker)}
        return json.dumps(stated, separators=(",", ":")).encode() + b"\n"

    @property
    def salt(self) -> int:
        """Starts each checksum, so that a record counts under no other heading or subject."""
        return zlib.crc32(self.subject.encode() + self.line())


@dataclass(frozen=True)
class Page:
    heading: Heading
    records: dict[str, Record]  # by the name of the class
    path: Path | None = None  # None for one that is not on the disk as a page
    damaged_lines: int = 0

    def text(self) -> bytes:
        salt = self.heading.salt
        lines = (record_line(salt, name, self.records[name]) for name in sorted(self.records))
        return self.heading.line() + b"".join(lines)


def record_line(salt: int, name: str, record: Record) -> bytes:
    boards = "".join(f" {board}:{score}" for board, score in sorted(record.boards.items()))
    body = f"{name} {record.seconds:.3g}{boards}".encode()
    return b"%s %08x\n" % (body, zlib.crc32(body, salt))


def read_page(path: Path) -> Page:
    """Leaves out each line that is damaged or cut short; without its heading, all are."""
    first, *lines = path.read_bytes().splitlines() or [b""]
    try:
        stated = json.loads(first)
    except ValueError:
        stated = None
    stated = stated if isinstance(stated, dict) else {}
    check_format(stated, FORMAT, path)
    maker = Maker(*(str(stated.get(key)) for key in ("commit", "build", "processor")))
    threshold = stated.get("threshold") if stated.get("format") == FORMAT else None
    heading = Heading(path.parent.name, threshold if isinstance(threshold, int) else 0, maker)

    salt, records, damaged = heading.salt, {}, 0
    for line in lines:
        body, _, checksum = line.rpartition(b" ")
        if checksum != b"%08x" % zlib.crc32(body, salt):
            damaged += 1
            continue
        name, seconds, *entries = body.decode().split(" ")
        pairs = (entry.split(":") for entry in entries)
        records[name] = Record(float(seconds), {board: int(score) for board, score in pairs})
    return Page(heading, records, path, damaged)
