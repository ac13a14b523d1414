"""Finds and scores the words on boards."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike

from boggle import kernels
from boggle.errors import BoggleError, TooManyPathsError, check_type
from boggle.game import batch
from boggle.game.alphabet import AlphabetLike
from boggle.game.batch import Scores
from boggle.game.board import Board, BoardLike
from boggle.game.grid import Size, SizeLike
from boggle.game.scoring import Scoring, Table
from boggle.kernels.limits import MAX_LENGTH
from boggle.words import catalogue
from boggle.words.catalogue import Reading, WordlistName
from boggle.words.lexicon import Lexicon, Trie, build_trie

if TYPE_CHECKING:
    from boggle.kernels.typed import Finder

type Place = tuple[int, int]
"""A row and a column, from 0."""

_KERNELS_KEPT = 8


class Word(NamedTuple):
    word: str  # as it is played, tile by tile
    length: int
    score: int
    path: tuple[Place, ...]


@dataclass(frozen=True)
class Solution:
    board: Board
    words: list[Word]  # longest first, then by alphabet

    @property
    def total_words(self) -> int:
        return len(self.words)

    @property
    def total_score(self) -> int:
        return sum(word.score for word in self.words)

    def __repr__(self) -> str:
        return f"<Solution of {self.board}: {self.total_words} words, {self.total_score} points>"


class DescribedWord(TypedDict):
    word: str
    length: int
    score: int
    path: tuple[Place, ...]
    written: list[str]


class Described(TypedDict):
    wordlist: str
    size: str
    board: list[tuple[str, ...]]
    words: list[DescribedWord]
    total_words: int
    total_score: int


class Solver:
    """A word list and a way of scoring. Any number of threads may share one."""

    def __init__(
        self,
        wordlist: WordlistName | Lexicon = catalogue.DEFAULT,
        game: str = "boggle",
        *,
        min_length: int | None = None,
        scoring: Table | None = None,
        reading: Reading | None = None,
        alphabet: str | None = None,
    ) -> None:
        check_type("a reading", reading, Reading, type(None))
        if alphabet is not None:
            reading = replace(reading or Reading(), alphabet=alphabet)
        self.game = game
        self.scoring = Scoring.of(game, scoring, min_length)
        self.lexicon = (
            wordlist if isinstance(wordlist, Lexicon) else Lexicon.load(wordlist, reading)
        )
        self.alphabet = self.lexicon.alphabet
        self._local = threading.local()

    def __repr__(self) -> str:
        return f"<Solver for {self.game} with {self.lexicon.name}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_local"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _local=threading.local())

    def solve(
        self,
        board: BoardLike,
        size: SizeLike | None = None,
        *,
        through: Place | None = None,
        common: bool = False,
    ) -> Solution:
        """All words; or just those that can pass `through` a cell, or just `common` ones."""
        parsed = Board.parse(board, size, self.alphabet)
        check_type("through", through, tuple, list, type(None))
        if through is not None and tuple(through) not in parsed.size.places:
            raise BoggleError(f"that cell is not on this {parsed.size} board")
        cell = -1 if through is None else parsed.size.places.index(tuple(through))
        words = _find(self._kernel(_finder, parsed.size), parsed, cell)
        if common and not self.marks_common:
            raise BoggleError(f"the list {self.lexicon.name} does not mark common words")
        return Solution(parsed, [w for w in words if self.is_common(w.word)] if common else words)

    def score(self, board: BoardLike, size: SizeLike | None = None) -> int:
        parsed = Board.parse(board, size, self.alphabet)
        if (letters := parsed.letters) is None:
            return self.solve(parsed).total_score
        return int(
            self.score_all(batch.to_array([letters], len(letters), self.alphabet), parsed.size)[0]
        )

    def score_all(
        self, boards: ArrayLike | Iterable[BoardLike], size: SizeLike | None = None
    ) -> Scores:
        """Scores a list of boards; or, without the GIL, an array of letters' numbers."""
        if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
            raise BoggleError("score_all takes a list or an array of boards; score takes one")
        if not isinstance(boards, np.ndarray) or boards.dtype.kind in "UO":
            items: list[Any] = list(boards)
            if all(isinstance(item, Board | str) for item in items):
                return np.array([self.score(item, size) for item in items], np.int64)
            boards = items
        array, shape = batch.checked(boards, size, self.alphabet)
        scores: Scores = self._kernel(batch.scorer, shape).score_all(array)
        batch.check_scored(array, scores, self.alphabet)
        return scores

    @property
    def marks_common(self) -> bool:
        """Common words are English ones."""
        return self.alphabet.name.startswith("english")

    def is_common(self, word: str) -> bool:
        return self.marks_common and word in _common_words()

    def describe(self, solution: Solution) -> Described:
        """The solution as plain data, fit for JSON."""
        check_type("a solution", solution, Solution)
        return {
            "wordlist": self.lexicon.name,
            "size": str(solution.board.size),
            "board": solution.board.rows,
            "words": [
                {
                    "word": word,
                    "length": length,
                    "score": score,
                    "path": path,
                    "written": self.lexicon.spellings(word),
                }
                for word, length, score, path in solution.words
            ],
            "total_words": solution.total_words,
            "total_score": solution.total_score,
        }

    def _kernel[Kernel](self, make: Callable[[Trie, Size, Scoring], Kernel], size: Size) -> Kernel:
        """This thread's own, kept from board to board."""
        kept = vars(self._local).setdefault("kernels", {})
        if (make, size) not in kept:
            if len(kept) >= _KERNELS_KEPT:
                kept.clear()
            kept[make, size] = make(self.lexicon.trie, size, self.scoring)
        return cast(Kernel, kept[make, size])


def trace(
    board: BoardLike, word: str, size: SizeLike | None = None, alphabet: AlphabetLike = None
) -> tuple[Place, ...] | None:
    """A path that spells `word`, whether or not any list has it; None if there is none."""
    check_type("a word", word, str)
    parsed = Board.parse(board, size, alphabet)
    played = parsed.alphabet.fold(word.strip())
    if not (played.isalpha() and len(played) <= MAX_LENGTH):
        raise BoggleError(f"{word[:70]!r} is not a word of 1 to {MAX_LENGTH} letters")
    if (codes := parsed.alphabet.encode(played)) is None:
        return None
    trie, _ = build_trie(f"{codes}\n".encode(), parsed.alphabet)
    finder = _finder(trie, parsed.size, Scoring.of(min_length=1))
    return next((found.path for found in _find(finder, parsed, -1)), None)


def _finder(trie: Trie, size: Size, scoring: Scoring) -> Finder:
    return kernels.load().Finder(trie, size.neighbors, scoring.points)


def _find(finder: Finder, board: Board, through: int) -> list[Word]:
    letters = [(board.alphabet.encode(tile) or "").encode() for tile in board.tiles]
    words = finder.find(board.tiles, letters, board.size.places, through, Word)
    if words is None:
        raise TooManyPathsError(str(board))
    return words


@cache
def _common_words() -> Lexicon:
    return Lexicon.load(catalogue.COMMON)
