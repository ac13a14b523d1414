"""Reads a folder of format 1, which kept its settings and its finished classes under work/."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from boggle.errors import BoggleError
from boggle.game.alphabet import ENGLISH
from boggle.proof.claim.claim import Claim
from boggle.proof.claim.settings import Settings, complete
from boggle.proof.folder.description import Description
from boggle.proof.folder.paths import Folder
from boggle.proof.folder.sealed import read_if_whole
from boggle.proof.ledger.pages import Heading, Maker, Page, Record
from boggle.search.classes import letter_set
from boggle.system.storage import digest_of

MAKER = Maker("format-1", "unknown", "unknown")


def read_settings(folder: Folder) -> dict[str, Any] | None:
    """The `config` of the last run, and the digest of its list's file as `source`."""
    path = folder.format_1_settings
    if not path.exists():
        return None
    saved = _parsed(path.read_bytes())
    if saved.get("checksum") != digest_of(1, saved.get("config"), saved.get("source")):
        raise BoggleError(f"{path} is damaged, or is no proof's; restore it, or move it")
    return saved


def describe(folder: Folder) -> Description | None:
    """None if the run did not get as far as its words."""
    if (saved := read_settings(folder)) is None:
        return None

    def stage_file(stage: str, name: str, *key: object) -> dict[str, Any]:
        place = folder.work / f"{stage}-{digest_of(saved['source'], *key)[:12]}"
        return _parsed(read_if_whole(place / name) or b"")

    if not (counts := stage_file("words", "counts.json")):
        return None
    s = Settings.of(complete(saved["config"]))
    climb = stage_file("seed", "climb.json", str(s.size), s.scoring.steps, s.seed)
    threshold = s.min_score or (max(climb["score"], 1) if climb else None)
    return Description.of(saved["config"], counts["sha256"], threshold)


def read_pages(folder: Folder) -> list[Page]:
    """The sound lines of the last run's claim, from shards and journals of any shard count."""
    described = describe(folder)
    if described is None or (claim := described.claim) is None:
        return []
    paths = [*folder.work.glob("shards-*/*.jsonl"), *folder.work.glob("shards-*/*.partial")]
    lines = list(_sound_lines(claim, paths))
    size = claim.subject.size
    letters = [[letter_set(group, ENGLISH) for group in line["letters"].split()] for line in lines]
    names = claim.subject.partition.names(np.array(letters, np.uint32).reshape(-1, size.cells))
    records = (Record(float(f"{line['seconds']:.3g}"), line["boards"]) for line in lines)
    heading = Heading(claim.subject.key, claim.threshold, MAKER)
    return [Page(heading, dict(zip(names, records, strict=True)))]


def _sound_lines(claim: Claim, paths: list[Path]) -> Iterator[dict[str, Any]]:
    digest = claim.digest
    for path in sorted(paths):
        for line in map(_parsed, path.read_bytes().splitlines()):
            if line.pop("checksum", None) == digest_of(digest, line)[:16]:
                yield line


def _parsed(text: bytes) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}
