"""One proof: its settings, its words and its folder, and the paths that follow from those."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from boggle.errors import BoggleError
from boggle.proof.check import certificate as certificates
from boggle.proof.claim.claim import Claim, Subject
from boggle.proof.claim.settings import Config, Settings, complete
from boggle.proof.folder.description import Description
from boggle.proof.folder.paths import Files, Folder
from boggle.proof.ledger import format1
from boggle.proof.ledger.ledger import Ledger
from boggle.search.layers import spare_bytes
from boggle.system.storage import digest_of, user_path, write_whole
from boggle.words.catalogue import READING_KEYS, locate
from boggle.words.lexicon import TRIE_REVISION, Lexicon

REMEMBERED = ("shards", "seed", "memory_mb")  # by the machine that ran a proof, not by its clones


@dataclass(frozen=True)
class Proof:
    folder: Folder
    config: Config  # complete
    words_sha256: str
    threshold: int | None  # None until the climb has set it

    @classmethod
    def from_config(cls, given: Config) -> Proof:
        """Reads the word list, and writes nothing into the folder.

        With `out` and no `size`, the proof in that folder supplies what is not given.
        """
        config, resumed = complete(given), None
        if config["out"] is not None and "size" not in given:
            folder = Folder(user_path(str(config["out"])))
            if resumed := describe(folder):
                saved = _saved_config(folder, resumed)
                if given.keys() & {"min_score", "top"}:
                    saved |= {"min_score": None, "top": None}
                if "game" in given:
                    saved = {k: v for k, v in saved.items() if k not in ("scoring", "min_length")}
                config = complete({**saved, **given})
        settings = Settings.of(config)
        settings.check_sides(4, "proven")
        folder = Folder(settings.out)
        lexicon = Lexicon.load(settings.wordlist, settings.reading, quiet=True)
        if resumed:
            check_words(lexicon, resumed.words_sha256, folder)
        spare_bytes(lexicon.trie, settings.memory_mb)  # or every job would fail on it
        config["wordlist"] = str(locate(settings.wordlist).absolute())

        # A threshold that a climb has set stands, since a lower one would mean starting again.
        proof, before = cls(folder, config, lexicon.sha256, settings.min_score), describe(folder)
        if before and before.subject == proof.subject and not settings.fresh:
            asked = before.settings.min_score, before.settings.top
            if asked == (settings.min_score, settings.top):
                return replace(proof, threshold=settings.min_score or before.threshold)
        return proof

    @classmethod
    def open(cls, out: Path | str, **given: Any) -> Proof:
        """The proof that a folder describes. Its word list need not be at hand."""
        folder = Folder(out)
        description = require_description(folder)
        config = complete(_saved_config(folder, description) | given)
        return cls(folder, config, description.words_sha256, description.threshold)

    def to_json(self) -> str:
        return json.dumps([self.config, self.words_sha256, self.threshold])

    @classmethod
    def from_json(cls, out: Path | str, text: str) -> Proof:
        try:
            config, words_sha256, threshold = json.loads(text)
        except ValueError, TypeError:
            raise BoggleError("these are not the settings that the workflow passes") from None
        return cls(Folder(out), config, words_sha256, threshold)

    def save(self) -> None:
        """Makes this the proof that the folder describes."""
        if not self.is_described():
            Description.of(self.config, self.words_sha256, self.threshold).write(self.folder)
        write_whole(self.folder.last_run, self.to_json())

    def is_described(self) -> bool:
        if not self.folder.description.exists():
            return False
        description = Description.read(self.folder)
        return (description.subject, description.threshold) == (self.subject, self.threshold)

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(self.config)

    @cached_property
    def subject(self) -> Subject:
        return Subject(self.words_sha256, self.settings.scoring.steps, self.settings.partition)

    @property
    def claim(self) -> Claim | None:
        return Claim(self.subject, self.threshold) if self.threshold else None

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.folder, self.subject)

    @cached_property
    def files(self) -> Files:
        s = self.settings
        seed = str(s.size), s.scoring.steps, s.partition.without, s.seed
        keys = (
            digest_of(self.words_sha256, TRIE_REVISION, *self.subject.other_tiles),
            digest_of(*seed),
            digest_of(self.subject.key, s.min_score or seed, s.top, s.shards),
        )
        return Files.keyed(self.folder, Path(s.wordlist), *(key[:12] for key in keys))

    def load_words(self) -> Lexicon:
        lexicon = Lexicon.load(self.settings.wordlist, self.settings.reading, quiet=True)
        check_words(lexicon, self.words_sha256, self.folder)
        return lexicon


def describe(folder: Folder) -> Description | None:
    """What a folder of any format says of itself; None if it holds no proof."""
    if folder.description.exists():
        return Description.read(folder)
    return format1.describe(folder) or certificates.describe(folder)


def require_description(folder: Folder) -> Description:
    if (description := describe(folder)) is None:
        raise BoggleError(f"no proof has been run in {folder.path}")
    return description


def carry_over(folder: Folder) -> None:
    """Copies any work of format 1 into the ledger, so that work/ is no longer needed."""
    if old := format1.describe(folder):
        Ledger(folder, old.subject).absorb(format1.read_pages(folder))
        if not folder.description.exists():
            old.write(folder)


def check_words(lexicon: Lexicon, sha256: str, folder: Folder) -> None:
    if lexicon.sha256 != sha256:
        raise BoggleError(
            f"the list {lexicon.name} does not have the words of the proof in {folder.path}; "
            "name that proof's list with --wordlist, or give --size to begin another proof"
        )


def _saved_config(folder: Folder, description: Description) -> dict[str, Any]:
    """The description, with what the last run here knew of the same proof."""
    config, last = dict(description.config), None
    with suppress(FileNotFoundError, BoggleError):
        saved = Proof.from_json(folder.path, folder.last_run.read_text(errors="replace"))
        last = replace(saved, config=complete(saved.config))  # an earlier release had fewer keys
    if (
        last is None
        and (old := format1.describe(folder))
        and (run := format1.read_settings(folder))
    ):
        last = Proof(folder, complete(run["config"]), old.words_sha256, old.threshold)
    if last and last.subject == description.subject:
        config |= {key: last.config[key] for key in REMEMBERED}
        if Path(last.settings.wordlist).is_file():
            config |= {key: last.config[key] for key in ("wordlist", *READING_KEYS)}
    return config
