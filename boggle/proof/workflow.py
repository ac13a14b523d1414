"""What the Snakefile needs to know, and the checks that Snakemake does not make by itself."""

import fcntl
import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from boggle.errors import BoggleError
from boggle.proof import certificate as certificates
from boggle.proof import shard as shards
from boggle.proof.folder import Proof, read_sealed
from boggle.proof.partition import classes_by_shard
from boggle.proof.settings import Config, Settings, complete
from boggle.words.catalogue import MissingWordlistError

log = logging.getLogger("boggle")

TIME_MARGIN = 4  # a node may be slow, and the cost model is rough
LEAST_MINUTES = 15


class Run:
    """The proofs of one Snakemake process, by the prefix of their paths."""

    def __init__(self, config: Config, leads: bool, dry: bool) -> None:
        """A process that `leads` schedules the jobs; any other is one job on a cluster's node."""
        self._proofs = {_prefix(proof.out): proof for proof in _proofs(config, leads)}
        self._expected_seconds: dict[str, list[float]] = {}
        self._locks = []
        if leads and not dry:
            for proof in self._proofs.values():
                self._locks.append(lock(proof.out))
                repair(proof)

    def __getitem__(self, prefix: str) -> Proof:
        return self._proofs[prefix]

    def targets(self) -> Iterator[Path]:
        for proof in self._proofs.values():
            if proof.settings.only is None:
                yield from [*proof.early_files, *proof.shards, proof.certificate, proof.report]
            else:
                yield from map(proof.shard, proof.settings.only)

    def start(self) -> None:
        for proof in self._proofs.values():
            proof.save()
        self.withdraw_unfinished()

    def withdraw_unfinished(self) -> None:
        for proof in self._proofs.values():
            if not _all_there(proof):
                certificates.withdraw(proof)

    def minutes(self, prefix: str, shard: int) -> int:
        """The time to ask for, from the plan if it has been made."""
        if not self[prefix].plan.exists():
            return LEAST_MINUTES
        if prefix not in self._expected_seconds:
            plan = classes_by_shard(self[prefix])
            self._expected_seconds[prefix] = [sum(classes.values()) for classes in plan]
        return LEAST_MINUTES + int(TIME_MARGIN * self._expected_seconds[prefix][shard] / 60)


def lock(out: Path) -> IO[str]:
    """Claims a folder until the file is closed or the process dies, however it dies."""
    if not (out / "work" / "lock").exists():
        _check_is_free(out)
    (out / "work").mkdir(parents=True, exist_ok=True)
    file = (out / "work" / "lock").open("a+")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.seek(0)
        with file:
            raise BoggleError(f"another run ({file.read()}) is using {out}") from None
    file.truncate(0)
    file.write(f"process {os.getpid()} on {os.uname().nodename}")
    file.flush()
    return file


def repair(proof: Proof) -> None:
    """Clears away damaged files, for Snakemake would take them as done."""
    for path in filter(Path.exists, proof.early_files):
        try:
            read_sealed(path)
        except BoggleError as error:
            log.warning("%s; making it again", error)
            path.unlink()
    if not all(map(Path.exists, [proof.word_counts, proof.plan, *proof.threshold_files])):
        return
    for number, classes in enumerate(classes_by_shard(proof)):
        if proof.shard(number).exists():
            try:
                shards.read_shard(proof, number, classes)
            except shards.DamagedShardError as error:
                log.warning("%s; redoing what is lost", error)
                certificates.withdraw(proof)
                shards.reopen(proof, number)
    if _all_there(proof) and not certificates.is_of(proof):
        certificates.withdraw(proof)


def _all_there(proof: Proof) -> bool:
    return all(map(Path.exists, [*proof.early_files, *proof.shards]))


def _check_is_free(out: Path) -> None:
    """A proof replaces the files of an earlier one, and must not replace anybody else's."""
    names = ("boards.txt", "certificate.json", "report.html")
    if taken := [name for name in names if (out / name).exists()]:
        try:
            certificates.read(out)
        except BoggleError:
            raise BoggleError(
                f"{out} holds a {taken[0]} that is no proof's; move it, or choose another folder"
            ) from None


def _proofs(config: Config, leads: bool) -> Iterator[Proof]:
    several = complete(config)["proofs"]
    outs = set()
    for own in several or [{}]:
        merged = complete({**config, **own, "proofs": None})
        if (out := Settings.of(merged).out) in outs:
            raise BoggleError(f"two proofs have the folder {out}")
        outs.add(out)
        if not leads:
            # A node needs no word list, and must not notice if the list is edited.
            if not several or (out / "work" / "settings.json").exists():
                yield Proof.open(out)
            continue
        try:
            yield Proof.from_config(merged)
        except MissingWordlistError:
            if not several:
                raise
            log.warning("Skipping %s: the word list %s is not here", out, merged["wordlist"])


def _prefix(out: Path) -> str:
    return str(out / "work").removesuffix("work")
