"""A proof's folder: where each file lies, and what it depends on.

A stage's files lie under a key made from all the settings that it depends on. So other settings
mean other paths, and two proofs never share a shard.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from boggle.errors import BoggleError
from boggle.proof.settings import Config, Settings
from boggle.search.engine import REVISION, Engine
from boggle.system.storage import digest_of, sha256, write_whole
from boggle.words.catalogue import Source
from boggle.words.lexicon import TRIE_REVISION, Trie, tiles_in

FORMAT = 1
"""The version of the saved settings, shard results and certificates."""


def check_format(record: dict[str, Any], path: Path) -> None:
    version = record.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise BoggleError(f"{path} has format {version}, which needs a newer release of boggle")


@dataclass(frozen=True)
class Proof:
    out: Path
    config: Config
    source_key: str  # of the word list, as it was when the run began

    @classmethod
    def from_config(cls, config: Config) -> "Proof":
        settings = Settings.of(config)
        settings.check_sides(4, "proven")
        return cls(settings.out, config, Source.find(settings.wordlist, settings.reading).key)

    @classmethod
    def open(cls, out: Path | str) -> "Proof":
        """The proof that was last run in a folder."""
        path = Path(out, "work", "settings.json")
        try:
            saved = json.loads(path.read_bytes())
            check_format(saved, path)
            if saved["checksum"] == digest_of(saved["format"], saved["config"], saved["source"]):
                return cls(Path(out), saved["config"], saved["source"])
        except (FileNotFoundError, NotADirectoryError):
            raise BoggleError(f"no proof has been run in {out}: {path} is missing") from None
        except (json.JSONDecodeError, UnicodeError, KeyError, AttributeError):
            pass
        raise BoggleError(f"{path} is damaged")

    def save(self) -> None:
        config = json.loads(json.dumps(self.config))
        saved = {"format": FORMAT, "config": config, "source": self.source_key}
        saved["checksum"] = digest_of(FORMAT, config, self.source_key)
        write_whole(self.work / "settings.json", json.dumps(saved, indent=2) + "\n")

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(self.config)

    # Paths

    @property
    def work(self) -> Path:
        return self.out / "work"

    @property
    def boards(self) -> Path:
        return self.out / "boards.txt"

    @property
    def certificate(self) -> Path:
        return self.out / "certificate.json"

    @property
    def report(self) -> Path:
        return self.out / "report.html"

    @cached_property
    def words(self) -> Path:
        return self._keyed("words") / "words.txt"

    @property
    def word_counts(self) -> Path:
        return self.words.with_name("counts.json")

    @property
    def trie(self) -> Path:
        return self.words.with_name(f"trie-{TRIE_REVISION}.npy")

    @cached_property
    def climb(self) -> Path:
        return self._keyed("seed", *self._game, self.settings.seed) / "climb.json"

    @property
    def met(self) -> Path:
        return self.climb.with_name("met.parquet")

    @cached_property
    def plan(self) -> Path:
        s = self.settings
        threshold = s.min_score or self.climb.parent.name
        key = (*self._game, threshold, s.groups, s.shards, REVISION)
        return self._keyed("shards", *key) / "plan.parquet"

    def shard(self, number: int) -> Path:
        return self.plan.with_name(f"{number}.jsonl")

    def journal(self, number: int) -> Path:
        return self.plan.with_name(f"{number}.partial")

    def log(self, number: int) -> Path:
        return self.plan.with_name(f"{number}.log")

    @property
    def early_files(self) -> list[Path]:
        """What the stages before the bounding write."""
        return [self.words, self.word_counts, self.trie, self.climb, self.met, self.plan]

    @property
    def threshold_files(self) -> list[Path]:
        return [] if self.settings.min_score else [self.climb]

    @property
    def shards(self) -> list[Path]:
        return list(map(self.shard, range(self.settings.shards)))

    @property
    def _game(self) -> tuple[str, dict[int, int]]:
        return str(self.settings.size), self.settings.scoring.steps

    def _keyed(self, stage: str, *key: object) -> Path:
        return self.work / f"{stage}-{digest_of(self.source_key, *key)[:12]}"

    # Contents

    @cached_property
    def tiles(self) -> list[str]:
        """The playable words, with q for qu."""
        return list(tiles_in(read_sealed(self.words)))

    @cached_property
    def word_facts(self) -> dict[str, Any]:
        """The list's `counts`, its words' `sha256`, and `notes` on lines taken for no word."""
        return dict(json.loads(read_sealed(self.word_counts)))

    @property
    def words_digest(self) -> str:
        return str(self.word_facts["sha256"])

    @cached_property
    def threshold(self) -> int:
        return self.settings.min_score or max(json.loads(read_sealed(self.climb))["score"], 1)

    @cached_property
    def digest(self) -> str:
        """Names the claim and its partition: the same on any machine, for any count of shards."""
        groups = self.settings.groups
        return digest_of(self.words_digest, *self._game, self.threshold, groups, REVISION)

    def map_trie(self) -> Trie:
        read_sealed(self.trie)
        trie: Trie = np.load(self.trie, mmap_mode="r")
        return trie

    def engine(self, order: tuple[int, ...] | None = None) -> Engine:
        s = self.settings
        return Engine(self.map_trie(), s.size, s.scoring, self.threshold, s.memory_mb, order)


def write_sealed(path: Path, data: bytes) -> None:
    """Writes a file, and beside it a checksum that also ties it to its key and name."""
    write_whole(_seal(path), _checksum(path, data))
    write_whole(path, data)


def read_sealed(path: Path) -> bytes:
    if not path.exists():
        raise BoggleError(f"{path} is missing")
    data = path.read_bytes()
    if not _seal(path).exists() or _seal(path).read_bytes() != _checksum(path, data):
        raise BoggleError(f"{path} is damaged: its checksum is wrong")
    return data


def _seal(path: Path) -> Path:
    return path.with_name(f"{path.name}.checksum")


def _checksum(path: Path, data: bytes) -> bytes:
    return f"{digest_of(path.parent.name, path.name, sha256(data))}\n".encode()
