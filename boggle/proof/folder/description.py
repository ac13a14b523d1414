"""proof.yaml, by which a folder says what it proves. It names no path and no schedule."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

lazy import yaml

from boggle.errors import BoggleError
from boggle.proof.claim.claim import Claim, Subject, check_format
from boggle.proof.claim.settings import Config, Settings, complete, read_config
from boggle.proof.folder.paths import Folder
from boggle.system.storage import write_whole
from boggle.words.catalogue import READING_KEYS, name_of

FORMAT = 2
HEADING = "# What this folder proves. `boggle prove --out FOLDER` goes on with it.\n"
KEYS = (
    "size",
    "wordlist",
    *READING_KEYS,
    "scoring",
    "min_length",
    "min_score",
    "top",
    "without",
    "buckets",
)


@dataclass(frozen=True)
class Description:
    config: Config  # those of KEYS that have a value
    words_sha256: str
    threshold: int | None  # None until the climb has set it

    @classmethod
    def of(cls, config: Config, words_sha256: str, threshold: int | None) -> Description:
        stated = {key: config[key] for key in KEYS if config.get(key) is not None}
        stated["wordlist"] = name_of(str(config["wordlist"]))
        return cls(stated, words_sha256, threshold)

    @classmethod
    def read(cls, folder: Folder) -> Description:
        path = folder.description
        stated = read_config(path)
        check_format(stated, FORMAT, path)
        words_sha256, threshold = stated.pop("words_sha256", None), stated.pop("threshold", None)
        typed = isinstance(words_sha256, str) and isinstance(threshold, int | None)
        if not typed or stated.pop("format", None) != FORMAT or set(stated) - set(KEYS):
            raise BoggleError(f"{path} is damaged, or is no proof's; restore it, or move it")
        return cls(stated, str(words_sha256), threshold)

    def write(self, folder: Folder) -> None:
        stated: dict[str, Any] = {"format": FORMAT, **self.config, "size": str(self.subject.size)}
        stated |= {"words_sha256": self.words_sha256, "threshold": self.threshold}
        write_whole(folder.description, HEADING + yaml.safe_dump(stated, allow_unicode=True))

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(complete(self.config))

    @property
    def subject(self) -> Subject:
        return Subject(self.words_sha256, self.settings.scoring.steps, self.settings.partition)

    @property
    def claim(self) -> Claim | None:
        return Claim(self.subject, self.threshold) if self.threshold else None
