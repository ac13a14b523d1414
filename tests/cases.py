"""Small games whose right answer brute force can give."""

import random
from dataclasses import dataclass
from functools import cache
from math import prod
from string import ascii_lowercase

from boggle import Solver
from boggle.game import batch
from boggle.game.alphabet import Alphabet
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.reference import ReferenceSolver
from boggle.search.classes import BoardClass
from boggle.search.engine import Engine
from boggle.words.lexicon import build_trie

SIZES = ["1x4", "2x2", "2x3", "3x2", "2x4", "3x3", "3x3", "3x4", "4x3", "4x4", "4x5", "5x5"]
LETTERS = ascii_lowercase + "{|}~"  # the trie's way of writing thirty letters
THIRTY = Alphabet(LETTERS, qu=True)


@dataclass
class Case:
    trie: object
    scoring: Scoring
    board_class: BoardClass
    threshold: int
    expected: dict

    def search(self, memory_mb=200, **options):
        size = self.board_class.size
        searcher = Engine(self.trie, size, self.scoring, self.threshold, memory_mb, **options)
        return searcher.search(self.board_class).boards

    def holds(self, **options):
        return self.search(**options) == self.expected


def class_of(size, groups):
    return BoardClass(
        size, tuple(sum({1 << LETTERS.index(c) for c in group}) for group in groups), THIRTY
    )


def trie_of(words):
    return build_trie("".join(f"{word}\n" for word in sorted(set(words))).encode())[0]


def brute_force(trie, scoring, board_class, choose_threshold):
    size, boards = board_class.size, board_class.boards()
    scores = batch.scorer(trie, size, scoring).score_all(boards)
    threshold = max(int(choose_threshold(scores)), 1)
    kept = scores >= threshold
    forms = map(size.canonical, batch.to_strings(boards[kept]))
    expected = dict(zip(forms, scores[kept].tolist(), strict=True))
    return Case(trie, scoring, board_class, threshold, expected)


def planted_case(trie, scoring, size, board, groups):
    """The threshold is the score of `board`, which the class holds."""
    score = batch.scorer(trie, size, scoring).score_all(batch.to_array([board], size.cells))[0]
    return brute_force(trie, scoring, class_of(size, groups), lambda _: score)


def random_scoring(rng):
    table = rng.choice(
        [
            "standard",
            "words",
            {length: rng.randrange(12) for length in range(1, 9)},
            {length: rng.randrange(9000) for length in range(1, 9)},  # overflows the lanes
            {length: rng.randrange(10**6) for length in range(1, 30)},  # more values than codes
        ]
    )
    return Scoring.of(table=table, min_length=rng.randint(1, 4))


def random_groups(rng, size, alphabet, most_boards):
    if rng.random() < 0.3:  # a class that is its own image
        groups = ["".join(rng.sample(alphabet, 2))] * size.cells
        symmetry = rng.choice(size.symmetries)
        while prod(map(len, groups)) > most_boards:
            cell = rng.randrange(size.cells)
            groups[cell] = groups[symmetry[cell]] = rng.choice(alphabet)
        return groups
    groups = ["".join(rng.sample(alphabet, rng.randint(1, 3))) for _ in range(size.cells)]
    while prod(map(len, groups)) > most_boards:
        groups[rng.randrange(size.cells)] = rng.choice(alphabet)
    return groups


@cache
def random_case(seed):
    """Few letters, so that words repeat. The plain solver checks the kernel's scores."""
    rng = random.Random(seed)
    size, scoring = Size.parse(rng.choice(SIZES)), random_scoring(rng)
    alphabet = rng.sample("abequz~", 3) + rng.sample("cdfst{|}", rng.randint(size.cells // 8, 4))
    spelling = "mn" if rng.random() < 0.05 else alphabet  # a class with no word
    count, longest = rng.choice([3, 40, 400]), rng.choice([4, 6, 9])
    words = {"".join(rng.choices(spelling, k=rng.randint(1, longest))) for _ in range(count)}
    groups = random_groups(rng, size, alphabet, rng.choice([1, 100, 3000, 20_000]))

    def mostly_a_tie(scores):
        return sorted(scores)[-rng.choice([1, 3, 30, 300]) :][0] + (rng.random() < 0.15)

    case = brute_force(trie_of(words), scoring, class_of(size, groups), mostly_a_tie)
    reference = ReferenceSolver((word.replace("q", "qu") for word in words), scoring.steps)
    for board in list(case.expected)[:5]:
        assert case.expected[board] == reference.score(board, size.columns)
    return case


def random_path(rng, size, length):
    while True:
        path = [rng.randrange(size.cells)]
        while len(path) < length and (near := set(size.neighbors[path[-1]]) - set(path)):
            path.append(rng.choice(sorted(near)))
        if len(path) == length:
            return path


def widened(rng, board, count, letters):
    groups = list(board)
    for cell in rng.sample(range(len(board)), count):
        groups[cell] += rng.choice(letters.replace(board[cell], ""))
    return groups


@cache
def real_case(seed):
    """With distinct letters each word has one path, so the bound has no slack to hide a loss."""
    rng, solver = random.Random(seed), Solver()
    board = "".join(rng.sample("aeioustrnldcpmgb", 16))
    groups = widened(rng, board, rng.randint(1, 3), "fhkvwy")
    return planted_case(solver.lexicon.trie, solver.scoring, Size(4, 4), board, groups)


@cache
def long_word_case(seed):
    """One word, some of whose letters also stand nearby, where they must not be taken for it."""
    rng, size = random.Random(seed), Size(4, 4)
    board = "".join(rng.choices(LETTERS[: rng.choice([4, 7, 12])], k=16))
    word = "".join(board[cell] for cell in random_path(rng, size, rng.randint(9, 16)))
    groups = widened(rng, board, rng.randint(1, 12), "xyz")
    return planted_case(trie_of([word]), Scoring.of(table="words"), size, board, groups)


@cache
def balanced_case(seed):
    """A few words of a point each, so that a view often meets the threshold exactly."""
    rng = random.Random(seed)
    size = Size.parse(rng.choice(["3x4", "4x3", "4x4", "4x4"]))
    board = "".join(rng.choices(LETTERS[: rng.choice([5, 8, 30])], k=size.cells))
    paths = [random_path(rng, size, rng.randint(3, 6)) for _ in range(rng.choice([2, 2, 4]))]
    trie = trie_of("".join(board[cell] for cell in path) for path in paths)
    groups = [c if cell in size.center else c + "xy"[c == "x"] for cell, c in enumerate(board)]
    return planted_case(trie, Scoring.of(table="words"), size, board, groups)
