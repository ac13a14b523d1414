"""The search equals brute force, by every route and on every instruction set of this machine."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from cases import (
    LETTERS,
    balanced_case,
    brute_force,
    class_of,
    long_word_case,
    random_case,
    random_path,
    real_case,
    trie_of,
)
from conftest import outside_file, solver_for

from boggle import BoggleError, ClassSolver, Solver, kernels
from boggle.game import batch
from boggle.game.grid import Size
from boggle.game.scoring import Scoring, ranked_lines
from boggle.kernels import limits
from boggle.search import engine, families, layers, views
from boggle.search.classes import BoardClass
from boggle.search.engine import Engine
from boggle.search.families import Families

builds = pytest.mark.parametrize("build", kernels.supported_builds())
SIGNATURE = (17_727_350, 3_659_796, 5921)  # terms, states, and boards scored
KINDS = {
    random_case: 150,
    real_case: 60,
    long_word_case: 150,
    balanced_case: 60,
}
kinds = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)


def failures(kind, every=1, **options):
    return [seed for seed in range(0, KINDS[kind], every) if not kind(seed).holds(**options)]


@pytest.fixture
def routes(monkeypatch):
    """Counts the ways that the search takes."""
    taken, search_task, light = Counter(), Engine._search_task, Engine._search_light_letters

    def watched_task(self, task, sharers):
        whole, view = task.result.board_class, task.view
        taken[view.weights] += 1
        taken[f"{len(task.pivots)} pivots"] += 1
        if view.weights == views.LEANING:
            alone = len(views.views_of(whole)) == 1
            halves = [half.order for half in whole.size.halves]
            cut = halves.index(view.order) if view.order in halves else "turned"
            taken[f"half {cut}{', alone' if alone else ''}"] += 1
            taken["images skipped"] += bool(view.symmetries)
        searched, parts = taken["searches"], search_task(self, task, sharers)
        taken["no room for terms"] += bool(parts) and taken["searches"] == searched
        return parts

    def watched_letters(self, *arguments):
        heavy, flooded = light(self, *arguments)
        taken.update({"searches": 1, "letters left": len(heavy), "handed back": len(flooded)})
        return heavy, flooded

    monkeypatch.setattr(Engine, "_search_task", watched_task)
    monkeypatch.setattr(Engine, "_search_light_letters", watched_letters)
    return taken


@pytest.fixture
def all_in_halves(monkeypatch):
    monkeypatch.setattr(views, "LEAST_FREE_CELLS", 1)


@pytest.fixture
def all_heavy(monkeypatch):
    monkeypatch.setattr(engine, "MIN_HEAVY", 3)


@builds
@kinds
def test_search_equals_brute_force(kind, build):
    assert failures(kind, build=build) == []


@builds
def test_each_kind_of_view(build, all_in_halves, routes):
    assert failures(random_case, build=build) == failures(real_case, build=build) == []
    cuts = ["half 0", "half turned", *(f"half {cut}, alone" for cut in range(4))]
    assert all(routes[route] for route in [*cuts, "images skipped"]), routes


@pytest.mark.parametrize("kind", [random_case, balanced_case])
def test_giving_up_and_mixed_weights(kind, all_heavy, routes):
    assert failures(kind, every=3) == []
    assert routes["letters left"] and routes[views.MIXED] and routes[views.LEANING]


@pytest.mark.parametrize("kind", [random_case, balanced_case])
def test_handing_back_floods(kind, monkeypatch, all_in_halves, routes):
    monkeypatch.setattr(engine, "HAND_BACK_COSTS", (50, 0, 200, 300, 1000, 2000))
    assert failures(kind) == []
    assert routes["handed back"] > 100


@pytest.mark.parametrize("spare_mb", [0.1, 1])
def test_a_class_that_does_not_fit_is_split(spare_mb, monkeypatch, routes):
    monkeypatch.setattr(layers, "spare_bytes", lambda *_: spare_mb * 1e6)
    assert failures(random_case, every=2) == []
    assert routes["no room for terms"]


def test_any_order_of_cells_gives_the_same_boards(routes):
    for seed in range(KINDS[random_case]):
        case, cells = random_case(seed), random_case(seed).board_class.size.cells
        assert case.holds(plain_order=random.Random(seed).sample(range(cells), cells))
    assert routes[views.EVEN] and not routes[views.LEANING]


@builds
@pytest.mark.parametrize("spare_mb", [0.5, 50])
def test_classes_that_share_layers(build, spare_mb, monkeypatch, routes):
    monkeypatch.setattr(families, "LARGE_FAMILY", 3)
    monkeypatch.setattr(layers, "spare_bytes", lambda *_: spare_mb * 1e6)
    rng, size, scoring = random.Random(0), Size(4, 4), Scoring.of()
    trie = trie_of("".join(rng.choices("aabbcde~", k=rng.randint(3, 6))) for _ in range(150))
    centres = ["".join(rng.choices("abcde", k=4)) for _ in range(60)]
    groups = (["ab"] * 5 + [a, b, "ab", "ab", c, d] + ["ab"] * 5 for a, b, c, d in centres)
    rows = np.array([class_of(size, group).letters for group in groups], np.uint32)
    classes = [BoardClass(size, tuple(row)) for row in Families(trie).arranged(rows, size).tolist()]
    searcher = Engine(trie, size, scoring, 62, build=build)
    results = list(searcher.search_all(dict.fromkeys(classes)))
    assert Counter(result.board_class for result in results) == Counter(set(classes))
    for result in results:
        assert (
            result.boards == brute_force(trie, scoring, result.board_class, lambda _: 62).expected
        )
    assert 0 < sum(bool(result.boards) for result in results) < len(results)
    assert routes["1 pivots"] and routes["2 pivots"]


@builds
def test_anagrams_with_many_paths_both_count(build):
    """Each has more keys than the filter of repeats clears one by one."""
    board_class = class_of(Size(2, 4), ["abcde"] * 8)
    case = brute_force(trie_of(["abcde", "edcba"]), Scoring.of(), board_class, max)
    assert case.threshold == 4
    assert case.holds(build=build, plain_order=range(8))


@builds
def test_all_thirty_letters_on_a_cell(build):
    rng = random.Random(0)
    trie = trie_of("".join(rng.choices(LETTERS, k=rng.randint(2, 4))) for _ in range(20_000))
    board_class = class_of(Size(2, 3), [LETTERS, "a", LETTERS, "~", LETTERS, "{|}"])
    case = brute_force(trie, Scoring.of(), board_class, lambda scores: np.sort(scores)[-500])
    assert case.holds(build=build)


def weight_on(board, word, view):
    """The most that a path weighs, among those with the fewest cells that the class leaves free."""
    paths = [[cell] for cell in range(16) if board[cell] == word[0]]
    for letter in word[1:]:
        onward = ((path, cell) for path in paths for cell in Size(4, 4).neighbors[path[-1]])
        paths = [
            [*path, cell] for path, cell in onward if board[cell] == letter and cell not in path
        ]

    def rank(path):
        leans = [view.leans[cell] for cell in path]
        lean = sum(leans) or next(filter(None, leans), 0)
        return -len(set(path) - view.given), view.weights.by_side[1 + (lean > 0) - (lean < 0)]

    return max(map(rank, paths))[1]


def weighs_too_little(seed, build):
    """Whether a part with any cells fixed loses a board whose weight just meets the target."""
    rng, size, scoring = random.Random(seed), Size(4, 4), Scoring.of(table="words")
    board = "".join(rng.choices("abcdef", k=16))
    word = "".join(board[cell] for cell in random_path(rng, size, rng.randint(3, 5)))
    free = rng.sample([cell for cell in range(16) if cell not in size.center], rng.randint(1, 6))
    part = class_of(size, [letter + "x" * (cell in free) for cell, letter in enumerate(board)])
    view = rng.choice(views.views_of(BoardClass.parse(". . . . . a b . . c d . . . . .")))
    view = replace(view, weights=rng.choice([views.LEANING, views.MIXED]))
    if not (weight := weight_on(board, word, view)):
        return False

    trie, loaded = trie_of([word]), kernels.load(build)
    built = layers.Layers(loaded, trie, 200)
    built.build(part, (), view, engine.tree_units(scoring, 100, view.weights))
    scorer, levels = (
        loaded.Scorer(trie, size.neighbors, scoring.points),
        layers.levels_of(part, view),
    )
    search = loaded.Search(built.tree, scorer, part.letters, levels, 1, weight, [1])
    for letter in search.top_bounds():
        search.run(letter, 10**6)
    return board not in batch.to_strings(search.found()[0])


@builds
def test_a_term_gives_way_only_to_one_that_weighs_as_much(build, monkeypatch):
    assert not any(weighs_too_little(seed, build) for seed in range(600))
    monkeypatch.setattr(views.View, "moves", lambda view: [[True] * 16] * 16)
    assert any(weighs_too_little(seed, build) for seed in range(600))


def too_low(monkeypatch):
    sound = engine.tree_units

    def units(*game):
        return replace(sound(*game), target=sound(*game).target + 1)

    monkeypatch.setattr(engine, "tree_units", units)


def light_weight(monkeypatch):
    monkeypatch.setattr(views, "MIXED", views.Weights((1, 2, 2), 2))


def skipped_view(monkeypatch):
    monkeypatch.setattr(engine, "views_of", lambda board_class: views.views_of(board_class)[:1])


@pytest.mark.parametrize("fault", [too_low, light_weight, skipped_view])
def test_the_cases_notice_an_unsound_engine(fault, monkeypatch, all_heavy):
    fault(monkeypatch)
    assert not all(balanced_case(seed).holds() for seed in range(KINDS[balanced_case]))


@builds
@pytest.mark.parametrize("memory_mb", [185, 2000])
def test_a_wide_class_with_real_words_equals_brute_force(build, memory_mb, all_in_halves):
    """Large enough for opened nodes and tightening."""
    board_class = BoardClass.parse("dlpst aeirt lprst elrst a elrst dlps aeirt lprs")
    case = brute_force(Solver().lexicon.trie, Scoring.of(), board_class, lambda _: 520)
    assert len(case.expected) > 50
    assert case.holds(memory_mb=memory_mb, build=build)


def test_a_pool_of_nodes_that_fills_up(monkeypatch, routes):
    monkeypatch.setattr(layers, "NODES_SHARE", 0.004)
    board_class = BoardClass.parse("dlpst aeirt lprst elrst a elrst dlps aeirt lprs")
    assert brute_force(Solver().lexicon.trie, Scoring.of(), board_class, lambda _: 520).holds()
    assert routes["letters left"]


def tree_of(keys, build):
    keys, memory = np.array(keys, np.uint64), layers._aligned_bytes(10**6)
    return kernels.load(build).LayeredTree(keys, np.empty(len(keys), np.int32), memory)


@builds
def test_totals_beyond_31_bits_are_refused(build):
    points, fitting = [0, 2**14] + [0] * 14, 2**17 - 1
    assert tree_of([1] * fitting, build).set_layer(0, fitting, points)
    assert not tree_of([1] * (fitting + 1), build).set_layer(0, fitting + 1, points)


def test_a_layer_whose_totals_overflow_is_not_searched():
    solver, part = Solver("scowl-common"), BoardClass.parse(". . . . e . . . .")
    view = views.plain_view(part, part.size.order)
    units = engine.tree_units(solver.scoring, 1, view.weights)
    built = layers.Layers(kernels.load(), solver.lexicon.trie, 2000).build
    assert built(part, (), view, replace(units, points=[0] + [2**24] * 15))[-1].end is None


@builds
def test_unsorted_keys_are_refused(build):
    with pytest.raises(ValueError, match="not sorted"):
        tree_of([33, 17], build).set_layer(0, 2, [1] * 16)


def test_no_amount_of_memory_overflows_an_index():
    _, terms, node_bytes = layers.capacities(1e12)
    assert terms == node_bytes // limits.LINE_BYTES == limits.MAX_INDEX


def test_too_little_memory_is_refused(monkeypatch):
    monkeypatch.setattr(layers, "TRIE_COPIES", 20)
    with pytest.raises(BoggleError, match=r"--memory-mb of \d+ or more"):
        ClassSolver(Solver(), ". . . e").search(1, 200)


@pytest.mark.parametrize("lacking", ["avx2", "bmi", "bmi2", "popcnt", "lzcnt"])
def test_a_processor_gets_no_build_that_it_cannot_run(lacking, monkeypatch):
    monkeypatch.setattr(limits, "features", lambda: kernels.BUILDS["avx512"] - {lacking})
    assert kernels.supported_builds() == ("portable",)


@builds
def test_the_signature(build):
    """A change that is meant to leave the search alone leaves these counts alone."""
    solver, board_class = (
        Solver("scowl-common"),
        BoardClass.parse(". . . . . o n . . u t . . . . ."),
    )
    searcher = Engine(solver.lexicon.trie, board_class.size, solver.scoring, 1750, build=build)
    result = searcher.search(board_class)
    assert (result.terms, result.states, result.scored) == SIGNATURE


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
    found = ClassSolver(solver_for("enable2k"), groups).search(3500)
    assert ranked_lines({size.canonical(b): score for b, score in found.items()}) == "".join(inside)


def test_a_class_of_nothing_but_z_has_an_answer():
    assert ClassSolver(solver_for("enable2k"), "z " * 16).search(1) == {}


def test_too_many_boards_are_refused(monkeypatch):
    monkeypatch.setattr(engine, "MAX_BOARDS", 100)
    with pytest.raises(BoggleError, match="too many to list"):
        ClassSolver(solver_for("enable2k"), ". . . e").search(1)
