"""Where each file of a proof lies. The rules take their paths from here too."""

import os
from dataclasses import dataclass
from pathlib import Path

from boggle.errors import check_type


class Folder:
    """The places that are the same whatever the settings."""

    def __init__(self, path: Path | str) -> None:
        check_type("a folder", path, str, os.PathLike)
        self.path = Path(path)
        self.description = self.path / "proof.yaml"
        self.ledgers = self.path / "ledger"
        self.boards = self.path / "boards.txt"
        self.certificate = self.path / "certificate.json"
        self.report = self.path / "report.html"

        # All of work/ can be made again, and stays out of git.
        self.work = self.path / "work"
        self.lock = self.work / "lock"
        self.last_run = self.work / "run.json"
        self.own_pages = self.work / "pages"  # an empty file named like each page begun here
        self.launch_lock = self.work / "launch.lock"
        self.launch_config = self.work / "config.yaml"
        self.launch_log = self.work / "snakemake.log"
        self.format_1_settings = self.work / "settings.json"

    def redo_order(self, token: str) -> Path:
        return self.work / f"redo-{token}"


@dataclass(frozen=True)
class Files:
    """What the stages read and write. A key stands for the settings that its files depend on."""

    wordlist: Path
    words: Path
    counts: Path
    trie: Path
    climb: Path
    met: Path
    plan: Path
    receipt: Path  # of one shard
    boards: Path  # these two are verification's own copies, which it then publishes
    certificate: Path
    report: Path

    @classmethod
    def keyed(
        cls, folder: Folder, wordlist: Path, words_key: str, seed_key: str, plan_key: str
    ) -> Files:
        words = folder.work / f"words-{words_key}"
        seed, plan = words / f"seed-{seed_key}", words / f"plan-{plan_key}"
        return cls(
            wordlist=wordlist,
            words=words / "words.txt",
            counts=words / "counts.json",
            trie=words / "trie.npy",
            climb=seed / "climb.json",
            met=seed / "met.npy",
            plan=plan / "plan.npz",
            receipt=plan / "{shard}.done",
            boards=plan / folder.boards.name,
            certificate=plan / folder.certificate.name,
            report=folder.report,
        )

    @property
    def prepared(self) -> list[Path]:
        """What the stages before the bounding write. Each is sealed."""
        return [self.words, self.counts, self.trie, self.climb, self.met, self.plan]

    def receipt_of(self, shard: int) -> Path:
        return self.receipt.with_name(self.receipt.name.format(shard=shard))

    def state_of(self, job: int | str) -> Path:
        """`job` is a shard's number, or the name of another stage."""
        return self.plan.with_name(f"{job}.state")

    def log_of(self, job: int | str) -> Path:
        return self.plan.with_name(f"{job}.log")


PATTERNS = Files.keyed(Folder("{out}"), Path(), "{words}", "{seed}", "{plan}")
"""The same paths with Snakemake's wildcards."""
