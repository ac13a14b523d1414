"""What the Snakefile needs to know. Until `start`, nothing here changes a file."""

import json
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np

from boggle.errors import BoggleError
from boggle.proof.check import certificate as certificates
from boggle.proof.claim.settings import Config, Settings, complete
from boggle.proof.folder.ownership import check_is_free, lock
from boggle.proof.folder.paths import Folder
from boggle.proof.folder.sealed import read_if_whole
from boggle.proof.proof import Proof, carry_over
from boggle.proof.schedule.plan import Plan
from boggle.system.signals import interrupt_once
from boggle.words.catalogue import MissingWordlistError

log = logging.getLogger("boggle")

TIME_MARGIN = 4  # a node may be slow, and the cost model is rough
LEAST_MINUTES = 15
SNAKEMAKE_MB = 250  # on a node, Snakemake runs beside the job


class Workflow:
    """The proofs of one Snakemake process, by their wildcard `out`."""

    def __init__(self, config: Config, leads: bool) -> None:
        """A process that `leads` schedules the jobs; any other is one job on a cluster's node."""
        self._proofs = {str(proof.folder.path): proof for proof in _proofs(config, leads)}
        self._receipts: dict[str, list[Path]] = {}
        self._locks: list[IO[str]] = []
        self.targets: list[str] = []
        self._stale: set[str] = set()  # files that Snakemake would wrongly take as done
        self._token = os.urandom(6).hex()
        for proof in self._proofs.values() if leads else ():
            self._schedule(proof)

    def __getitem__(self, out: str) -> Proof:
        return self._proofs[out]

    def receipts(self, out: str) -> list[Path]:
        """Those of the shards that have classes left."""
        return self._receipts[out]

    def redo_order(self, out: str, outputs: list[str]) -> list[Path]:
        """The input that makes a job run again, if any of its outputs is stale."""
        return [] if self._stale.isdisjoint(outputs) else [self[out].folder.redo_order(self._token)]

    def start(self) -> None:
        interrupt_once(signal.SIGINT)
        self._locks = [lock(proof.folder) for proof in self._proofs.values()]
        for proof in self._proofs.values():
            log.warning("\n".join(word_notes(proof)))
            carry_over(proof.folder)
            proof.ledger.gather()
            proof.save()

    def succeed(self) -> None:
        for proof in self._proofs.values():
            proof.ledger.gather()
            if proof.settings.only is None:
                statement = certificates.statement(certificates.read(proof.folder))
                log.warning("%s See %s", statement, proof.folder.path)

    def fail(self) -> None:
        for proof in self._proofs.values():
            # Open pages count as they are, so a failure here would only hide the first one.
            with suppress(BoggleError, OSError):
                proof.ledger.gather()

    def _schedule(self, proof: Proof) -> None:
        check_is_free(proof.folder)
        files, only, plan = proof.files, proof.settings.only, Plan.stored(proof)
        shards = _shards_left(proof, plan)
        shards = shards if only is None else sorted(set(shards) & set(only))
        receipts = self._receipts[str(proof.folder.path)] = list(map(files.receipt_of, shards))

        needed = [files.words, files.counts, files.trie, files.plan]
        if only is None or proof.threshold is None:
            needed += [files.climb, files.met]
        stale = [path for path in needed if read_if_whole(path) is None] + receipts
        if plan is None:
            stale.append(files.plan)
        if json.loads(read_if_whole(files.counts) or "{}") != proof.load_words().counts:
            stale.append(files.counts)
        if only is None:
            needed += [files.certificate, files.report]
            published = certificates.certifies(proof.folder, proof.claim) and proof.is_described()
            if not published or proof.ledger.open_pages():
                stale.append(files.certificate)
        existing = [str(path) for path in stale if path.exists()]
        self._stale.update(existing)
        order = self.redo_order(str(proof.folder.path), existing)
        self.targets += map(str, needed + receipts + order)


def word_notes(proof: Proof) -> list[str]:
    lexicon = proof.load_words()
    return [*lexicon.notes, lexicon.summary]


def reuse_note(proof: Proof) -> str | None:
    """Says how many classes the run need not bound, if any."""
    count = len(_reusable(proof))
    classes = "1 class is" if count == 1 else f"{count:,} classes are"
    return f"{classes} reused from the ledger; --fresh would bound them again." if count else None


def minutes(plan: str, shard: int) -> int:
    """The time to ask for, from the plan if it has been made."""
    seconds = _shard_seconds(plan, Path(plan).stat().st_mtime_ns) if Path(plan).exists() else {}
    return LEAST_MINUTES + int(TIME_MARGIN * seconds.get(shard, 0) / 60)


@cache
def _shard_seconds(path: str, written: int) -> dict[int, float]:
    """`written` tells the cache that the plan has been made again."""
    if read_if_whole(Path(path)) is None:
        return {}
    plan = Plan.read(Path(path))
    return dict(enumerate(np.bincount(plan.shards, plan.seconds).tolist()))


def _reusable(proof: Proof) -> set[str]:
    if proof.threshold is None or proof.settings.fresh:
        return set()
    return set(proof.ledger.finished(proof.threshold))


def _shards_left(proof: Proof, plan: Plan | None) -> list[int]:
    if not (finished := _reusable(proof)) or proof.claim is None:
        return list(range(proof.settings.shards))
    log.warning("%s: %s", proof.folder.path, reuse_note(proof))
    plan = plan or Plan.make(proof.claim, proof.load_words().trie, proof.settings.shards)
    shards: list[int] = np.unique(plan.shards[plan.left(finished)]).tolist()
    return shards


def _proofs(config: Config, leads: bool) -> Iterator[Proof]:
    several = complete(config)["proofs"]
    outs = set()
    for own in several or [{}]:
        given = {**config, **own, "proofs": None}
        out = Settings.of(complete(given)).out
        if out in outs:
            raise BoggleError(f"two proofs have the folder {out}")
        outs.add(out)
        folder = Folder(out if out.parts else out.absolute())
        if {"{", "}"} & set(str(folder.path)):
            raise BoggleError(f"Snakemake cannot take the braces in {out}; `boggle prove` can")
        if not leads:
            # A job on a node has its claim from the plan, and needs no word list.
            yield Proof(folder, complete(given), "", None)
            continue
        try:
            yield replace(Proof.from_config(given), folder=folder)
        except MissingWordlistError:
            if not several:
                raise
            log.warning("Skipping %s: the word list %s is not here", out, given.get("wordlist"))
