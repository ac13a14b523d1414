"""What a proof claims, free of how it is run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boggle.errors import NewerFormatError
from boggle.game.alphabet import ENGLISH, Alphabet
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.proof.claim.partition import Partition
from boggle.system.storage import digest_of

METHOD_REVISION = 1
"""Part of a claim's digest. Faster engines leave it alone, for they prove the same thing."""


@dataclass(frozen=True)
class Subject:
    """The boards and how they score. A finished class serves every claim on its subject."""

    words_sha256: str
    steps: dict[int, int]  # the points from each length on
    partition: Partition

    @property
    def size(self) -> Size:
        return self.partition.size

    @property
    def alphabet(self) -> Alphabet:
        return self.partition.alphabet

    @property
    def other_tiles(self) -> list[str]:
        """For digests, in which the tiles a to z with Qu go without saying."""
        return [] if self.alphabet == ENGLISH else [str(self.alphabet)]

    @property
    def scoring(self) -> Scoring:
        return Scoring.of(table=self.steps, min_length=1)

    @property
    def key(self) -> str:
        digest = digest_of(self.words_sha256, self.steps, self.partition.groups, *self.other_tiles)
        return f"{self.size}-{digest[:12]}"


@dataclass(frozen=True)
class Claim:
    """That certain boards, and no others, reach the threshold."""

    subject: Subject
    threshold: int

    @property
    def digest(self) -> str:
        subject = self.subject
        game = subject.words_sha256, str(subject.size), subject.steps
        groups = subject.partition.groups
        return digest_of(*game, self.threshold, groups, METHOD_REVISION, *subject.other_tiles)

    def to_json(self) -> list[Any]:
        subject = self.subject
        game = subject.words_sha256, str(subject.size), list(subject.steps.items())
        tiles = subject.alphabet.letters, subject.alphabet.qu
        return [*game, subject.partition.groups, tiles, self.threshold]

    @classmethod
    def from_json(cls, values: list[Any]) -> Claim:
        words_sha256, size, steps, groups, tiles, threshold = values
        partition = Partition(Size.parse(size), tuple(map(tuple, groups)), Alphabet(*tiles))
        return cls(Subject(words_sha256, dict(steps), partition), threshold)


def check_format(record: dict[str, Any], newest: int, path: Path) -> None:
    version = record.get("format")
    if isinstance(version, int) and version > newest:
        raise NewerFormatError(
            f"{path} has format {version}, which needs a newer release of boggle"
        )
