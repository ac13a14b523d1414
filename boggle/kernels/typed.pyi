# The kernels' signatures. Their docstrings are in ext/.

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

type _Trie = NDArray[np.uint32]
type _Bytes = NDArray[np.uint8]
type _Scores = NDArray[np.int64]
type _Cells = NDArray[np.uint16]
type _Neighbors = Sequence[Sequence[int]]

class TrieBuilder:
    def __init__(self, text: bytes, double_letter: int) -> None: ...
    def build(self) -> tuple[_Trie, NDArray[np.uint32]] | None: ...

class Walker:
    def __init__(self, trie: _Trie, neighbors: _Neighbors, points: Sequence[int]) -> None: ...
    def score_all(self, boards: _Bytes) -> _Scores: ...

class Scorer(Walker): ...

class Finder(Walker):
    def find[Word](
        self,
        tiles: Sequence[str],
        letters: Sequence[bytes],
        places: Sequence[tuple[int, int]],
        through: int,
        word_type: type[Word],
    ) -> list[Word] | None: ...

class Demands(Walker):
    def __init__(
        self, scorer: Walker, pieces: Walker | None, piece_count: int, dice_with: list[int] | None
    ) -> None: ...
    def met_by(self, boards: _Bytes) -> NDArray[np.bool_]: ...

class Climber:
    def __init__(self, walker: Walker, allowed: NDArray[np.uint32], symmetries: _Cells) -> None: ...
    def try_moves(self, parents: _Bytes, moves: _Cells) -> tuple[_Bytes, _Scores]: ...
    def anneal(
        self, start: _Bytes, moves: _Cells, least: NDArray[np.float64]
    ) -> tuple[_Bytes, _Scores]: ...

class AnagramWalker:
    def __init__(
        self, trie: _Trie, neighbors: _Neighbors, points: Sequence[int], letters: Sequence[int]
    ) -> None: ...
    def score_all(self, boards: _Bytes) -> _Scores: ...

class ClassWalker:
    def __init__(
        self, trie: _Trie, neighbors: _Neighbors, points: Sequence[int], letters: Sequence[int]
    ) -> None: ...
    def max_no_mark(self) -> int | None: ...
    def words(self, terms: _Bytes | None = None) -> list[tuple[bytes, int, int]] | None: ...

class PathIndex:
    full: bool
    def __init__(
        self,
        neighbors: _Neighbors,
        letters: Sequence[int],
        pivots: Sequence[int],
        levels: Sequence[int],
        leans: Sequence[int],
        moves: Sequence[Sequence[bool]],
        least_side: int,
        memory: _Bytes,
    ) -> None: ...
    def clear(self) -> None: ...

class TermWriter:
    def __init__(
        self, trie: _Trie, below: NDArray[np.uint32], keys: NDArray[np.uint64]
    ) -> None: ...
    def write(
        self, index: PathIndex, letters: Sequence[int], codes: _Bytes, start: int, pivot: int | None
    ) -> int | None: ...

class LayeredTree:
    def __init__(
        self, keys: NDArray[np.uint64], totals: NDArray[np.int32], memory: _Bytes
    ) -> None: ...
    def set_layer(self, layer: int, end: int, points: Sequence[int]) -> bool: ...

class Search:
    states: int
    scored: int
    def __init__(
        self,
        owner: LayeredTree,
        scorer: Walker,
        letters: Sequence[int],
        levels: Sequence[int],
        threshold: int,
        target: int,
        stakes: Sequence[int],
    ) -> None: ...
    def skip_images(self, symmetries: _Neighbors, order: Sequence[int]) -> None: ...
    def hand_back_floods(self, costs: Sequence[int]) -> None: ...
    def parts_handed_back(self) -> list[dict[int, int]]: ...
    def top_bounds(self) -> dict[int, int]: ...
    def run(self, letter: int, budget: int) -> int | None: ...
    def found(self) -> tuple[_Bytes, _Scores]: ...

_TrieBuilder = TrieBuilder
_Scorer = Scorer
_Finder = Finder
_AnagramWalker = AnagramWalker
_Demands = Demands
_Climber = Climber
_ClassWalker = ClassWalker
_PathIndex = PathIndex
_TermWriter = TermWriter
_LayeredTree = LayeredTree
_Search = Search

class Kernels:
    TrieBuilder: type[_TrieBuilder]
    Scorer: type[_Scorer]
    Finder: type[_Finder]
    Demands: type[_Demands]
    Climber: type[_Climber]
    AnagramWalker: type[_AnagramWalker]
    ClassWalker: type[_ClassWalker]
    PathIndex: type[_PathIndex]
    TermWriter: type[_TermWriter]
    LayeredTree: type[_LayeredTree]
    Search: type[_Search]
    def find_word(self, trie: _Trie, tiles: bytes) -> int: ...
    def letters_below(self, trie: _Trie) -> NDArray[np.uint32]: ...
    def canonical_forms(self, boards: _Bytes, symmetries: _Cells) -> _Bytes: ...
