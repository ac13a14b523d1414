"""The search equals brute force, on every instruction set that this machine has."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import prod

import pytest
from conftest import outside_file, solver_for

from boggle import BoggleError, ClassSolver, kernels
from boggle.game import batch
from boggle.game.grid import Size
from boggle.game.scoring import Scoring, ranked_lines
from boggle.reference import ReferenceSolver
from boggle.search import engine
from boggle.search.classes import BoardClass, letter_set
from boggle.search.engine import Engine
from boggle.words.folding import from_tiles
from boggle.words.lexicon import build_trie

SEEDS = range(150)
SIZES = ["1x4", "2x2", "2x3", "3x2", "2x4", "3x3", "3x3", "3x4", "4x3", "4x4", "4x5", "5x5"]
builds = pytest.mark.parametrize("build", kernels.supported_builds())


@dataclass
class Case:
    trie: object
    scoring: Scoring
    board_class: BoardClass
    threshold: int
    expected: dict

    def search(self, memory_mb=180, **options):
        size = self.board_class.size
        searcher = Engine(self.trie, size, self.scoring, self.threshold, memory_mb, **options)
        return searcher.search(self.board_class).boards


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
    if rng.random() < 0.25:  # a class that is its own image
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
    """Brute force scores every board with the kernel, and the plain solver checks that."""
    rng = random.Random(seed)
    size, scoring = Size.parse(rng.choice(SIZES)), random_scoring(rng)
    alphabet = rng.sample("abequz", 3) + rng.sample("cdfstw", rng.randint(size.cells // 8, 4))
    spelling = "mn" if rng.random() < 0.05 else alphabet  # a class with no word
    count, longest = rng.choice([3, 40, 400]), rng.choice([4, 6, 9])
    words = {"".join(rng.choices(spelling, k=rng.randint(1, longest))) for _ in range(count)}
    trie, _ = build_trie("".join(f"{word}\n" for word in sorted(words)).encode())

    groups = random_groups(rng, size, alphabet, rng.choice([1, 100, 3000, 20_000]))
    boards = list(map("".join, product(*groups)))
    scorer = kernels.scorer(trie, size, scoring)
    scores = dict(zip(boards, scorer.score_all(batch.to_array(boards, size.cells)), strict=True))
    reference = ReferenceSolver(map(from_tiles, words), scoring.steps)
    for board in rng.choices(boards, k=5):
        assert scores[board] == reference.score(board, size.columns)

    # Most thresholds tie with some board's score.
    best = sorted(scores.values())[-rng.choice([1, 3, 30, 300]) :][0]
    threshold = max(int(best) + (rng.random() < 0.15), 1)
    expected = {size.canonical(b): score for b, score in scores.items() if score >= threshold}
    return Case(
        trie, scoring, BoardClass(size, tuple(map(letter_set, groups))), threshold, expected
    )


@builds
def test_search_equals_brute_force(build):
    for seed in SEEDS:
        assert random_case(seed).search(build=build) == random_case(seed).expected, seed


@builds
def test_splitting_every_class_changes_nothing(build, monkeypatch):
    monkeypatch.setattr(engine, "MIN_HEAVY", 3)
    for seed in SEEDS:
        assert random_case(seed).search(build=build) == random_case(seed).expected, seed


@pytest.mark.parametrize("spare_mb", [0.1, 1])
def test_a_class_that_does_not_fit_is_split(spare_mb):
    for seed in SEEDS:
        case = random_case(seed)
        assert case.search(memory_mb=engine.RESERVED_MB + spare_mb) == case.expected, seed


def test_any_order_of_cells_gives_the_same_boards():
    for seed in SEEDS:
        case, cells = random_case(seed), random_case(seed).board_class.size.cells
        assert case.search(order=random.Random(seed).sample(range(cells), cells)) == case.expected


def test_the_cases_notice_a_bound_that_is_one_point_too_low(monkeypatch):
    sound = engine._tree_units

    def broken(scoring, threshold):
        floor, codes, points = sound(scoring, threshold)
        return floor + 1, codes, points

    monkeypatch.setattr(engine, "_tree_units", broken)
    assert sum(random_case(seed).search() != random_case(seed).expected for seed in SEEDS) >= 10


@builds
@pytest.mark.parametrize("memory_mb", [165, 2000])
def test_a_wide_class_with_real_words_equals_brute_force(build, memory_mb):
    """Large enough for opened nodes, tightening, and at the lower limit a full pool."""
    trie, size, scoring = solver_for("enable2k").lexicon.trie, Size(3, 3), Scoring.of()
    board_class = BoardClass.parse("dlpst aeirt lprst elrst a elrst dlps aeirt lprs")
    boards = list(map("".join, product(*str(board_class).split())))
    scores = solver_for("enable2k").score_all(batch.to_array(boards, 9)).tolist()
    expected = {size.canonical(b): s for b, s in zip(boards, scores, strict=True) if s >= 440}
    found = Engine(trie, size, scoring, 440, memory_mb, build=build).search(board_class).boards
    assert len(expected) > 50
    assert found == expected


def test_a_4x4_class_holds_just_its_published_boards():
    published = outside_file("expected/enable2k-4x4-min3500.txt").read_text().splitlines(True)
    size, groups = Size(4, 4), "p e . . . a t . . i n . . . . ."
    wanted = [(cell, group) for cell, group in enumerate(groups.split()) if group != "."]
    inside = [
        line
        for line in published
        if any(all(line[image[cell]] == g for cell, g in wanted) for image in size.symmetries)
    ]
    assert inside
    assert ranked_lines(ClassSolver(solver_for("enable2k"), groups).search(3500)) == "".join(inside)


def test_a_class_of_nothing_but_z_has_an_answer():
    assert ClassSolver(solver_for("enable2k"), "z " * 16).search(1) == {}


def test_too_many_boards_are_refused(monkeypatch):
    monkeypatch.setattr(engine, "MAX_BOARDS", 100)
    with pytest.raises(BoggleError, match="too many to list"):
        ClassSolver(solver_for("enable2k"), ". . . e").search(1)
