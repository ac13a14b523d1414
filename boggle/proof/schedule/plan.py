"""The plan: every class of a claim, cut into shards of about equal cost.

It takes no account of what is finished, so a shard's number means the same in every clone.
"""

import io
import json
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from boggle.proof.claim.claim import Claim
from boggle.proof.claim.partition import Classes, Partition
from boggle.proof.folder.sealed import read_if_whole, read_sealed, write_sealed_with
from boggle.proof.proof import Proof
from boggle.proof.schedule.cost import CostModel
from boggle.search.families import Families
from boggle.words.lexicon import Trie


@dataclass(frozen=True, eq=False)
class Plan:
    claim: Claim
    classes: Classes
    shards: NDArray[np.int32]  # of each class
    seconds: NDArray[np.float64]  # that each class is expected to take

    @classmethod
    def make(cls, claim: Claim, trie: Trie, shard_count: int) -> Plan:
        subject = claim.subject
        classes = canonical_classes(subject.partition, trie)
        seconds = CostModel(trie, subject.size, subject.scoring, claim.threshold).seconds(classes)
        ends = seconds.cumsum()
        shards = ((ends - seconds / 2) / ends[-1] * shard_count).astype(np.int32)
        return cls(claim, classes, shards, seconds)

    @classmethod
    def read(cls, path: Path) -> Plan:
        arrays = np.load(io.BytesIO(read_sealed(path)))
        claim = Claim.from_json(json.loads(arrays["claim"].item()))
        return cls(claim, arrays["classes"], arrays["shards"], arrays["seconds"])

    @classmethod
    def stored(cls, proof: Proof) -> Plan | None:
        """The one in the proof's folder, if it is whole and has the right threshold."""
        plan = cls.read(proof.files.plan) if read_if_whole(proof.files.plan) else None
        return plan if plan and plan.claim == proof.claim else None

    def write(self, path: Path) -> None:
        claim = json.dumps(self.claim.to_json())
        write_sealed_with(
            lambda file: np.savez(
                file, claim=claim, classes=self.classes, shards=self.shards, seconds=self.seconds
            ),
            path,
        )

    @cached_property
    def names(self) -> list[str]:
        return self.claim.subject.partition.names(self.classes)

    def left(self, finished: Container[str]) -> NDArray[np.bool_]:
        """For each class, whether it is still to be done."""
        return np.array([name not in finished for name in self.names])


def canonical_classes(partition: Partition, trie: Trie) -> Classes:
    """One class of each set of images, turned and ordered as the engine likes them."""
    return Families(trie).arranged(partition.all_classes(), partition.size)
