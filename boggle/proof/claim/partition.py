"""The partition of all boards into classes: each cell chooses one of its groups of letters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod

import numpy as np
from numpy.typing import NDArray

from boggle.errors import BoggleError
from boggle.game import batch
from boggle.game.alphabet import ENGLISH, Alphabet, lowered
from boggle.game.grid import Size, Symmetry
from boggle.search.classes import BoardClass, group_text, letter_set, letters_left, letters_of

type Classes = NDArray[np.uint32]
"""A row for each class, and in it the set of letters of each cell."""

MAX_COMBINATIONS = 50_000_000
POSITIONS = {8: "center", 5: "edge", 3: "corner"}  # by count of neighbours
ONLY_CLASS = "."  # the name of a class that holds all boards


@dataclass(frozen=True)
class Partition:
    size: Size
    groups: tuple[tuple[int, ...], ...]  # for each cell, the letter sets to choose from
    alphabet: Alphabet = ENGLISH

    @classmethod
    def of(
        cls,
        size: Size,
        buckets: str | None = None,
        alphabet: Alphabet = ENGLISH,
        without: str | None = None,
    ) -> Partition:
        """By default each letter on the centre cells, and any letter on the others.

        `buckets` is groups such as "aeiou bcd...", then optionally others for one position:
        ", corner:aeiosuy bcd...".
        """
        left = letters_left(without, alphabet)
        if buckets is not None:
            return cls(size, _bucket_groups(size, buckets, alphabet, left), alphabet)
        single = tuple(1 << letter for letter in letters_of(left))
        groups = (single if cell in size.center else (left,) for cell in range(size.cells))
        return cls(size, tuple(groups), alphabet)

    @property
    def whole(self) -> BoardClass:
        """All the boards that it divides."""
        return BoardClass(self.size, tuple(map(sum, self.groups)), self.alphabet)

    @property
    def letters(self) -> list[int]:
        return letters_of(sum(self.groups[0]))

    @property
    def without(self) -> str:
        """The letters of the alphabet that no board has."""
        return "".join(c for at, c in enumerate(self.alphabet.letters) if at not in self.letters)

    def board_classes(self, classes: Classes) -> list[BoardClass]:
        return list(map(self.whole.with_row, classes.tolist()))

    @property
    def varied(self) -> list[int]:
        """The cells that have a choice."""
        return [cell for cell, groups in enumerate(self.groups) if len(groups) > 1]

    def all_classes(self) -> Classes:
        """One of each set of images."""
        cells = self.varied or [0]
        shape = [len(self.groups[cell]) for cell in cells]

        def numbers(symmetry: Symmetry) -> NDArray[np.int32]:
            """For every choice of groups, a number for its image."""
            weight = {symmetry[cell]: prod(shape[:place]) for place, cell in enumerate(cells)}
            digits = [
                np.arange(count, dtype=np.int32) * weight.get(cell, 0)
                for cell, count in zip(cells, shape, strict=True)
            ]
            return reduce(np.add.outer, digits)

        symmetries = self.size.symmetries
        first = numbers(symmetries[0]) == reduce(np.minimum, map(numbers, symmetries))
        classes = np.empty((int(first.sum()), self.size.cells), np.uint32)
        classes[:] = [own[0] for own in self.groups]
        for cell, choice in zip(cells, np.nonzero(first), strict=True):
            classes[:, cell] = np.array(self.groups[cell])[choice]
        return classes

    def names(self, classes: Classes) -> list[str]:
        """The first letter of each chosen group, in the image where they come first by alphabet."""
        if not self.varied:
            return [ONLY_CLASS] * len(classes)
        firsts = np.bitwise_count(classes ^ (classes - 1)) - 1
        firsts = batch.canonical_forms(np.ascontiguousarray(firsts), self.size)
        return batch.to_strings(firsts[:, self.varied], self.alphabet)

    def classes(self, names: Sequence[str]) -> Classes:
        classes = np.tile(np.array(self.whole.letters, np.uint32), (len(names), 1))
        if set(map(len, names)) - {len(self.varied) or 1}:
            raise BoggleError("the ledger names a class that is not in the partition")
        firsts = batch.to_array(names, len(self.varied) or 1, self.alphabet)
        for place, cell in enumerate(self.varied):
            by_first = np.zeros(256, np.uint32)
            by_first[[letters_of(group)[0] for group in self.groups[cell]]] = self.groups[cell]
            classes[:, cell] = by_first[firsts[:, place]]
        return classes


def _bucket_groups(
    size: Size, buckets: str, alphabet: Alphabet, left: int
) -> tuple[tuple[int, ...], ...]:
    by_position: dict[str, tuple[int, ...]] = {}
    for part in lowered(buckets).replace("centre:", "center:").split(","):
        position, _, groups = (text.strip() for text in part.rpartition(":"))
        if position not in ("", *POSITIONS.values()) or position in by_position:
            raise BoggleError("buckets may be given once each for all, center:, edge: and corner:")
        by_position[position] = _letter_sets(groups.split(), alphabet, left)
    positions = [POSITIONS.get(len(near), "edge") for near in size.neighbors]
    if "" not in by_position and (missing := set(positions) - set(by_position)):
        raise BoggleError(f"the buckets say nothing of the {min(missing)} cells")
    cells = tuple(by_position.get(position) or by_position[""] for position in positions)
    if prod(map(len, cells)) > MAX_COMBINATIONS:
        raise BoggleError(f"these buckets make over {MAX_COMBINATIONS:,} classes; use fewer")
    return cells


def _letter_sets(groups: list[str], alphabet: Alphabet, left: int) -> tuple[int, ...]:
    sets = sorted(filter(None, (letter_set(group, alphabet) & left for group in groups)))
    uses = Counter([*letters_of(bits) for bits in sets])
    missing = sum(1 << letter for letter in letters_of(left) if not uses[letter])
    repeated = sum(1 << letter for letter in uses if uses[letter] > 1)
    if missing or repeated:
        fault = (
            f"{'leave out' if missing else 'repeat'} {group_text(missing or repeated, alphabet)}"
        )
        raise BoggleError(f"buckets must cover the alphabet once, but these {fault}")
    return tuple(sets)
