"""Which classes share which layers, and the order in which they share the most.

A family is the classes that differ only on their last pivot, and a clan those that differ only on
their last two. The rarest letters go on the pivots, where they leave the fewest terms unshared.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from boggle.game.grid import Size
from boggle.kernels.limits import MAX_CELLS, MAX_PIVOTS
from boggle.search.classes import BoardClass
from boggle.search.layers import layer_letters
from boggle.search.views import View
from boggle.words.lexicon import Trie, letter_counts

LEAST_CELLS_FOR_CLANS = 4  # fixed ones; with fewer, there are too few families to matter
LARGE_FAMILY = 14  # searching one layer fewer repays building a base of its own


class Families:
    def __init__(self, trie: Trie) -> None:
        self._rarity = np.argsort(np.argsort(-letter_counts(trie), kind="stable"))

    def pivots(self, board_class: BoardClass) -> tuple[int, ...]:
        """All that it may have, the rarest letter's last."""
        letters = board_class.letters
        fixed = sorted(board_class.fixed, key=lambda c: self._rarity[letters[c].bit_length() - 1])
        return tuple(fixed[-MAX_PIVOTS:] if len(fixed) >= LEAST_CELLS_FOR_CLANS else fixed[-1:])

    def clan(self, board_class: BoardClass) -> BoardClass:
        return layer_letters(board_class, self.pivots(board_class))[0]

    def family(self, board_class: BoardClass) -> BoardClass:
        return layer_letters(board_class, self.pivots(board_class)[-1:])[0]

    def chosen_pivots(self, members: Sequence[tuple[BoardClass, View]]) -> list[tuple[int, ...]]:
        """For each search of a clan: two pivots, or just one in a family that is large or alone."""
        families = [(self.family(board_class), view) for board_class, view in members]
        sizes = Counter(families)
        small = Counter(view for (_, view), size in sizes.items() if size < LARGE_FAMILY)
        return [
            self.pivots(board_class)[
                -1 if sizes[family] >= LARGE_FAMILY or small[view] < 2 else 0 :
            ]
            for (board_class, view), family in zip(members, families, strict=True)
        ]

    def arranged(self, classes: NDArray[np.uint32], size: Size) -> NDArray[np.uint32]:
        """Turns each class, and sorts them all, so that clans and families lie side by side."""
        cells = np.flatnonzero((np.bitwise_count(classes) == 1).any(axis=0))
        if not len(cells):
            return classes

        def keys(images: NDArray[np.uint32]) -> NDArray[np.bytes_]:
            """A class's fixed letters with their cells, commonest first, as one string."""
            letters = images[:, cells]
            ranks = self._rarity[np.bitwise_count(letters ^ (letters - 1)) - 1]
            ranks[np.bitwise_count(letters) > 1] = len(self._rarity)
            codes = np.ascontiguousarray(np.sort(ranks * MAX_CELLS + cells, axis=1), ">u2")
            return codes.view(f"S{2 * len(cells)}").ravel()

        best, best_keys = classes.copy(), keys(classes)
        for symmetry in size.symmetries[1:]:
            images = classes[:, symmetry]
            better = (image_keys := keys(images)) < best_keys
            best[better], best_keys[better] = images[better], image_keys[better]
        return best[np.argsort(best_keys, kind="stable")]
