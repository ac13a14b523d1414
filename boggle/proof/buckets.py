"""The groups of letters from which a partition chooses one for each cell."""

from collections import Counter
from math import prod
from string import ascii_lowercase as ALPHABET

from boggle.errors import BoggleError
from boggle.game.grid import Size
from boggle.search.classes import ANY, letter_set

MAX_COMBINATIONS = 50_000_000
POSITIONS = {8: "center", 5: "edge", 3: "corner"}  # by count of neighbours


def cell_groups(size: Size, buckets: str | None = None) -> tuple[tuple[int, ...], ...]:
    """By default each letter on the centre cells, and any letter on the others.

    `buckets` is groups such as "aeiou bcd...", then optionally others for one position:
    ", corner:aeiosuy bcd...".
    """
    if buckets is None:
        single = tuple(1 << letter for letter in range(len(ALPHABET)))
        return tuple(single if cell in size.center else (ANY,) for cell in range(size.cells))
    by_position: dict[str, tuple[int, ...]] = {}
    for part in buckets.lower().replace("centre:", "center:").split(","):
        position, _, groups = (text.strip() for text in part.rpartition(":"))
        if position not in ("", *POSITIONS.values()) or position in by_position:
            raise BoggleError("buckets may be given once each for all, center:, edge: and corner:")
        by_position[position] = _partition(groups.split())
    positions = [POSITIONS.get(len(near), "edge") for near in size.neighbors]
    if "" not in by_position and (missing := set(positions) - set(by_position)):
        raise BoggleError(f"the buckets say nothing of the {min(missing)} cells")
    cells = tuple(by_position.get(position) or by_position[""] for position in positions)
    if prod(map(len, cells)) > MAX_COMBINATIONS:
        raise BoggleError(f"these buckets make over {MAX_COMBINATIONS:,} classes; use fewer")
    return cells


def _partition(groups: list[str]) -> tuple[int, ...]:
    sets = tuple(sorted(map(letter_set, groups)))
    uses = Counter("".join(groups).replace(".", ALPHABET))
    missing = "".join(letter for letter in ALPHABET if not uses[letter])
    repeated = "".join(letter for letter in ALPHABET if uses[letter] > 1)
    if missing or repeated:
        fault = f"leave out {missing}" if missing else f"repeat {repeated}"
        raise BoggleError(f"buckets must cover the alphabet once, but these {fault}")
    return sets
