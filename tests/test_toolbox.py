"""Bounds, dice and climbing."""

import random
import signal
import threading
from collections import Counter
from fractions import Fraction
from itertools import islice, permutations, product

import numpy as np
import pytest
from conftest import solver_for

from boggle import Board, BoggleError, ClassSolver, Dice, Size, Solver, climb, shake, statistics
from boggle.play.dice import SETS


def test_known_bounds():
    groups = "lnrsy aeiou chkmpt chkmpt aeiou lnrsy lnrsy aeiou bdfgjvwxz"
    wide = ClassSolver(solver_for("enable2k"), groups)
    assert (wide.orderly(), wide.max_no_mark(), wide.sum_union()) == (1231, 9359, 106_383)


def test_the_bounds_of_a_wide_5x5_class_pass_32_bits(list_of):
    words = list(map("".join, product("abcdefghijklmnopr", repeat=3)))
    wide = ClassSolver(Solver(list_of("\n".join(words)), scoring={3: 10**6}), ". " * 25)
    assert wide.sum_union() == len(words) * 10**6 > 2**32
    paths = sum(len(near) * (len(near) - 1) for near in Size(5, 5).neighbors)
    assert wide.max_no_mark() == paths * 10**6
    real = ClassSolver(Solver(scoring={3: 10**6}, wordlist=list_of("abcde")), ". " * 25)
    assert real.max_no_mark() > 2**32


@pytest.mark.parametrize("seed", range(10))
def test_bounds_hold_for_every_board_of_a_class(seed):
    rng, solver = random.Random(seed), Solver()
    groups = ["".join(rng.sample("aeilnqrst", rng.randint(1, 3))) for _ in range(6)]
    solutions = [solver.solve("".join(board), "2x3") for board in product(*groups)]
    narrow = ClassSolver(solver, " ".join(groups))
    assert narrow.words() == sorted({word.word for s in solutions for word in s.words})
    bounds = (narrow.orderly(), narrow.max_no_mark(), narrow.sum_union())
    assert min(bounds) >= max(solution.total_score for solution in solutions)


def test_ctrl_c_reaches_a_wide_bound_while_it_is_at_work():
    walker = ClassSolver(Solver(), ". " * 25)._walker()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        walker.max_no_mark()
    assert "class_walker.pyx" in str(raised.traceback)


def test_a_class_of_nothing_but_z_has_bounds():
    only_z = ClassSolver(solver_for("enable2k"), "z " * 16)
    assert (only_z.orderly(), only_z.max_no_mark(), only_z.sum_union()) == (0, 0, 0)


@pytest.mark.parametrize("name", SETS)
def test_a_set_fills_a_square_and_can_roll_what_it_rolls(name):
    dice = Dice.named(name)
    assert {len(die) for die in dice.faces} == {6}
    assert dice.size.cells == len(dice.faces)
    assert dice.odds(next(shake(Solver(), name, seed=1)).board) > 0


def test_odds_equal_counting_every_shake():
    dice = Dice("few", tuple(map(tuple, ["aaabbc", "abbccc", "aaaaab", "bcccdd"])))
    for cells in (2, 4):
        orders = permutations(dice.faces, cells)
        shakes = Counter(tiles for order in orders for tiles in product(*order))
        for tiles in product("abcd", repeat=cells):
            assert dice.odds(Board(Size(1, cells), tiles)) == Fraction(
                shakes[tiles], shakes.total()
            )


def test_shaking_is_repeatable_and_keeps_to_its_ranges():
    solver, wanted = Solver(), {"seed": 7, "words": (150, 200), "points": (0, 250)}
    rolls = list(islice(shake(solver, **wanted), 20))
    assert rolls == list(islice(shake(solver, **wanted), 20))
    for roll in rolls:
        solution = solver.solve(roll.board)
        assert 150 <= roll.words == solution.total_words <= 200
        assert roll.score == solution.total_score <= 250


def test_a_range_that_no_board_meets_is_given_up(monkeypatch):
    monkeypatch.setattr("boggle.play.shaking.MAX_MISSED_CELLS", 10_000)
    with pytest.raises(BoggleError, match="wanted range"):
        next(shake(Solver(), points=(9000, None)))


def test_statistics():
    solver = Solver()
    scores = [roll.score for roll in islice(shake(solver, seed=1), 1000)]
    found = statistics(solver, shake(solver, seed=1), 1000)
    assert found.scores.mean == np.mean(scores)
    assert found.scores.percentiles[100] == max(scores)
    assert found.tile_gains["s"] > 0 > found.tile_gains["qu"]


@pytest.mark.parametrize("method", ["both", "hill", "anneal"])
def test_a_climb_finds_the_best_3x3_board_on_any_count_of_cores(method):
    solver = solver_for("enable2k")
    one, two = (
        [
            (run.board, run.history)
            for run in climb(solver, 33, runs=4, seed=1, method=method, cores=n)
        ]
        for n in (1, 2)
    )
    assert one == two
    assert "deslatper" in dict(one)


@pytest.mark.parametrize("size", ["1x1", "1x5", "6x6"])
def test_a_climb_takes_any_size(size, list_of):
    solver = Solver(list_of("tea\neat\nseat\n"))
    (run,) = climb(solver, size, seed=0, pool=2)
    assert solver.score(Board.of(run.board, Size.parse(size))) == run.score
    assert (run.score > 0) == (size != "1x1")
