"""Cuts all boards into classes, one for each set of mirror images, and those into shards."""

import io
from collections.abc import Sequence
from functools import reduce
from math import prod

import numpy as np
import polars as pl
from numpy.typing import NDArray

from boggle.game.grid import Size
from boggle.proof.cost import Classes, CostModel
from boggle.proof.folder import Proof, read_sealed
from boggle.search.classes import group_text, letters_of
from boggle.words.lexicon import Trie, letter_counts


def canonical_classes(size: Size, groups: Sequence[Sequence[int]], trie: Trie) -> Classes:
    """One class of each set of images, with the members of each family side by side.

    Of the images it takes the one with the rarest letters on the last cell to be fixed. That
    cell is the family's pivot, and a rare letter there leaves few terms that are not shared.
    """
    counts = letter_counts(trie)
    cells = [cell for cell in size.order if len(groups[cell]) > 1] or [0]
    by_rarity = {
        cell: np.array(sorted(groups[cell], key=lambda bits: counts[letters_of(bits)].sum()))
        for cell in cells
    }
    shape = [len(groups[cell]) for cell in cells]

    def ranks(symmetry: tuple[int, ...]) -> NDArray[np.int32]:
        """For every choice of groups, a number for its image in which later cells weigh more."""
        weight = {symmetry[cell]: prod(shape[:place]) for place, cell in enumerate(cells)}
        digits = [
            np.arange(len(groups[cell]), dtype=np.int32) * weight.get(cell, 0) for cell in cells
        ]
        return reduce(np.add.outer, digits)

    first = ranks(size.symmetries[0]) == reduce(np.minimum, map(ranks, size.symmetries))
    classes = np.tile(np.array([own[0] for own in groups], np.uint32), (first.sum(), 1))
    for cell, choice in zip(cells, np.nonzero(first), strict=True):
        classes[:, cell] = by_rarity[cell][choice]
    return classes


def make_plan(proof: Proof) -> pl.DataFrame:
    """A row for each class: its shard, its text, and the seconds that it is expected to take."""
    settings, trie = proof.settings, proof.map_trie()
    classes = canonical_classes(settings.size, settings.groups, trie)
    seconds = CostModel(trie, settings.size, settings.scoring, proof.threshold).seconds(classes)
    ends = seconds.cumsum()
    shards = ((ends - seconds / 2) / ends[-1] * settings.shards).astype(np.int32)
    texts = [
        pl.Series(str(cell), classes[:, cell]).replace_strict({b: group_text(b) for b in groups})
        for cell, groups in enumerate(settings.groups)
    ]
    text = pl.DataFrame(texts).select(pl.concat_str(pl.all(), separator=" ")).to_series()
    return pl.DataFrame({"shard": shards, "class": text, "seconds": seconds})


def read_plan(proof: Proof) -> pl.DataFrame:
    return pl.read_parquet(io.BytesIO(read_sealed(proof.plan)))


def classes_by_shard(proof: Proof) -> list[dict[str, float]]:
    """For each shard, its classes in order with their expected seconds."""
    shards: list[dict[str, float]] = [{} for _ in range(proof.settings.shards)]
    for shard, text, seconds in read_plan(proof).iter_rows():
        shards[shard][text] = seconds
    return shards
