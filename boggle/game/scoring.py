"""How many points a word is worth."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest

from boggle.errors import BoggleError, check_type, check_whole
from boggle.kernels.limits import MAX_LENGTH

MAX_POINTS = 1_000_000

_STANDARD = {1: 1, 5: 2, 6: 3, 7: 5, 8: 11}
TABLES: dict[str, Mapping[int, int]] = {
    "standard": _STANDARD,
    "words": {1: 1},
    "super": _STANDARD | {length: 2 * length for length in range(9, MAX_LENGTH + 1)},
}
GAMES = {"boggle": ("standard", 3), "big": ("standard", 4), "super": ("super", 4)}

type Table = str | Mapping[int, int]


@dataclass(frozen=True)
class Scoring:
    """Points by word length, from 0 to MAX_LENGTH. Qu counts as two letters."""

    points: tuple[int, ...]
    min_length: int

    @classmethod
    def of(
        cls, game: str = "boggle", table: Table | None = None, min_length: int | None = None
    ) -> Scoring:
        """A game's scoring, optionally with another table or shortest word.

        A table is a name in TABLES, or the points from each length on, as a mapping or as
        text such as "3:1,5:2".
        """
        check_type("a game", game, str)
        check_type("a scoring table", table, str, Mapping, type(None))
        check_whole("the shortest word", min_length, 1)
        if game not in GAMES:
            raise BoggleError(f"unknown game {game!r}; choose from {', '.join(GAMES)}")
        steps = _steps(GAMES[game][0] if table is None else table)
        shortest = GAMES[game][1] if min_length is None else min_length
        if not 1 <= shortest <= MAX_LENGTH:
            raise BoggleError(f"the shortest word must have 1 to {MAX_LENGTH} letters")
        points, worth = [], 0
        for length in range(MAX_LENGTH + 1):
            worth = steps.get(length, worth)
            points.append(worth if length >= shortest else 0)
        return cls(tuple(points), shortest)

    @property
    def steps(self) -> dict[int, int]:
        """The points from each length at which they change."""
        return {
            length: worth
            for length, worth in enumerate(self.points)
            if length and worth != self.points[length - 1]
        }


def _steps(table: Table) -> dict[int, int]:
    if isinstance(table, str):
        if table in TABLES:
            return dict(TABLES[table])
        if not re.fullmatch(r"\{?\s*(\d+\s*[:=]\s*\d+[\s,]*)+\}?", table):
            raise BoggleError(
                f"scoring {table!r} is not {', '.join(TABLES)} or a table such as 3:1,5:2"
            )
        pairs = re.findall(r"(\d+)\s*[:=]\s*(\d+)", table)
    else:
        pairs = list(table.items())
    steps = {_whole(length): _whole(worth) for length, worth in pairs}
    if not all(1 <= n <= MAX_LENGTH and 0 <= worth <= MAX_POINTS for n, worth in steps.items()):
        raise BoggleError(
            f"a scoring table gives lengths 1 to {MAX_LENGTH} from 0 to {MAX_POINTS:,} points"
        )
    return steps


def _whole(number: int | str) -> int:
    """-1 for anything that is not a whole number."""
    return int(number) if re.fullmatch(r"[0-9]{1,9}", str(number)) else -1


def ranked(boards: Mapping[str, int]) -> list[tuple[str, int]]:
    """Best first, and equal scores by alphabet."""
    return sorted(boards.items(), key=lambda entry: (-entry[1], entry[0]))


def nth_best(scores: Iterable[int], count: int) -> int:
    """The least score of the best `count`; 1 if fewer score at all."""
    best = nlargest(count, scores)
    return max(best[-1], 1) if len(best) == count else 1


def ranked_lines(boards: Mapping[str, int]) -> str:
    return "".join(f"{board}: {score}\n" for board, score in ranked(boards))
