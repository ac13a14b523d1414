"""The best so many boards, without some letters, holding words, or on real dice."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import numpy as np
import pytest
from conftest import boggle, outside_file, solver_for, wordlist

import boggle as api
from boggle import BoggleError, ClassSolver, Dice, Solver, canonicalize, climb, trace, verify
from boggle.game import batch
from boggle.search import anagrams, engine, query
from boggle.search.climbing import Climbing

GROUPS = "dlpst aeirt lprst elrst a elrst dlps aeirt lprs"


@cache
def good_boards():
    """Those of GROUPS, by plain scoring, in canonical form."""
    boards = ClassSolver(Solver(), GROUPS).board_class.boards()
    scores = Solver().score_all(boards)
    forms = batch.to_strings(api.canonicalize_all(boards[scores >= 480]))
    return dict(zip(forms, scores[scores >= 480].tolist(), strict=True))


def head(boards, count):
    last = sorted(boards.values())[-count]
    return {board: score for board, score in boards.items() if score >= last}


def expected_3x3():
    lines = outside_file("expected/enable2k-3x3-min500.txt").read_text().splitlines()
    return {board: int(score) for board, score in (line.split(": ") for line in lines)}


@pytest.mark.parametrize(
    ("asked", "counts"),
    [
        ({}, lambda board: True),
        ({"without": "D"}, lambda board: "d" not in board),
        ({"holding": ["plates", "tar"]}, lambda b: trace(b, "plates") and trace(b, "tar")),
        ({"holding_length": 9}, lambda board: Solver().solve(board).words[0].length == 9),
        (
            {"dice": "german", "without": "d"},
            lambda b: "d" not in b and Dice.named("german").odds(b),
        ),
    ],
    ids=["top", "without", "holding", "length", "dice"],
)
@pytest.mark.parametrize("most_scored", [1, 10**6])
def test_the_top_boards_are_the_head_of_all(asked, counts, most_scored, monkeypatch):
    monkeypatch.setattr(query, "MOST_SCORED", most_scored)
    monkeypatch.setattr(anagrams, "LEAST_BOARDS", 60)
    found = ClassSolver(Solver(), GROUPS).search(top=7, **asked)
    rivals = {b: s for b, s in good_boards().items() if s >= min(found.values()) and counts(b)}
    assert {canonicalize(board): score for board, score in found.items()} == head(rivals, 7)
    assert list(found.values()) == sorted(found.values(), reverse=True)


@pytest.mark.parametrize("name", ["new", "classic"])
def test_dice_can_show_just_the_boards_that_have_odds(name):
    narrow = ClassSolver(Solver(), "qjb fkz xvb fkw", "2x2")
    everything = ClassSolver(Solver(min_length=1), "qjb fkz xvb fkw").search(1)
    showable = ClassSolver(Solver(min_length=1), str(narrow.board_class)).search(1, dice=name)
    assert set(showable) == {board for board in everything if Dice.named(name).odds(board)}
    assert 0 < len(showable) < len(everything)


@pytest.mark.parametrize("word", ["questionable", "plasteringso"])
def test_a_long_word_is_laid_in_every_way(word, monkeypatch):
    monkeypatch.setattr(anagrams, "LEAST_BOARDS", 10**9)
    plain = ClassSolver(Solver(), "aeos . . . . . . . . . . .").search(top=5, holding=word)
    monkeypatch.setattr(anagrams, "LEAST_BOARDS", 100)
    assert ClassSolver(Solver(), "aeos . . . . . . . . . . .").search(top=5, holding=word) == plain
    assert all(trace(board, word, "3x4") for board in plain)


def test_boards_come_back_the_way_round_that_they_were_given():
    assert all(b.startswith("zoo") for b in ClassSolver(Solver(), "z o o . . .").search(top=3))
    assert all(b.startswith("q") for b in ClassSolver(Solver(), "qu . . .").search(top=3))
    assert next(climb(Solver(), groups="z o o . . . . . .", seed=0)).board.startswith("zoo")
    printed = boggle("search", "z o / o . / . .", "--top", 1).stdout
    assert printed.startswith("zo/o")
    assert boggle("score", stdin=printed).stdout == printed


def test_a_proof_of_the_top_boards_keeps_ties(tmp_path):
    options = ["--size", "3x3", "--wordlist", wordlist("enable2k"), "--out", tmp_path]
    boggle("prove", *options, "--top", 10)
    assert {e["board"]: e["score"] for e in verify(tmp_path)["boards"]} == head(expected_3x3(), 10)
    assert api.status(tmp_path).certified


def test_a_proof_without_a_letter(tmp_path):
    options = ["--size", "3x3", "--wordlist", wordlist("enable2k"), "--min-score", 500]
    done = boggle("prove", *options, "--without", "D", "--out", tmp_path)
    certificate = verify(tmp_path, audit=1)
    expected = {board: score for board, score in expected_3x3().items() if "d" not in board}
    assert {e["board"]: e["score"] for e in certificate["boards"]} == expected
    assert (certificate["without"], certificate["boards_covered"]) == ("d", str(25**9))
    assert "no 3x3 board without D beats" in done.stderr


def test_a_proof_takes_a_game(tmp_path):
    boggle("prove", "--size", "2x2", "--game", "big", "--out", tmp_path)
    assert min(verify(tmp_path)["points_from_length"]) == "4"


def test_a_climb_finds_a_puzzle_or_says_that_it_found_none():
    words = ["anna", "birthday", "happy"]
    (run,) = climb(Solver(), holding=words, seed=0)
    assert all(trace(run.board, word) for word in words)
    assert run.score == Solver().score(run.board)
    arguments = ["climb", "--size", "2x2", "--holding", "cat", "--holding", "dog"]
    assert "no run met" in boggle(*arguments, status=1).stderr


def test_a_climb_keeps_to_dice_and_letters():
    (run,) = climb(solver_for("enable2k"), "3x4", dice="classic", without="s,e", seed=0)
    assert Dice.named("classic").odds(run.board)
    assert not set(run.board) & set("se")


@pytest.mark.parametrize("asked", [{"dice": "new"}, {"holding": "plaster"}])
def test_a_climb_with_demands_reaches_the_exact_best(asked):
    (best,) = set(ClassSolver(Solver(), size="3x3").search(top=1, **asked).values())
    assert max(run.score for run in climb(Solver(), "3x3", runs=4, seed=0, **asked)) == best


def test_the_top_boards_of_a_class_too_wide_to_list():
    wide = ClassSolver(Solver(), "z o o . . . . . .")
    found = wide.search(top=3)
    assert len(found) >= 3
    assert found == wide.search(min(found.values()))


def test_a_climb_for_many_top_boards_meets_as_many():
    solver, count = Solver(), 20_000
    whole = ClassSolver(solver, size="2x2").board_class
    (run,) = Climbing(solver.lexicon.trie, whole, solver.scoring, top=count).runs(1, seed=0)
    assert len(np.unique(run.met, axis=0)) == count
    assert run.met_scores.min() == min(ClassSolver(solver, size="2x2").search(top=count).values())


def test_boards_that_lack_a_word_do_not_count_towards_the_limit(monkeypatch):
    found = ClassSolver(Solver(), GROUPS).search(450, holding=["plates", "dart"])
    monkeypatch.setattr(engine, "MAX_BOARDS", len(found))
    assert ClassSolver(Solver(), GROUPS).search(450, holding=["plates", "dart"]) == found != {}


def test_a_long_search_says_so_first(monkeypatch, caplog):
    monkeypatch.setattr(query, "LONG_SECONDS", 0)
    ClassSolver(Solver(), size="3x3").search(top=1, holding="plasters")
    assert "An exact answer will take roughly" in caplog.text


@pytest.mark.parametrize(
    "call",
    [
        lambda: Solver().score_all("perslatgsineters"),
        lambda: Solver().score_all([[1, 2], [1]]),
        lambda: Solver().solve(7),
        lambda: Solver().solve("abcd", through=3),
        lambda: Solver(["cat"]),
        lambda: Solver(min_length="3"),
        lambda: Solver(reading={"title": True}),
        lambda: api.shake(Solver(), words=100),
        lambda: api.shake("scowl"),
        lambda: climb(Solver(), runs=-1),
        lambda: climb(Solver(), holding=[7]),
        lambda: ClassSolver(Solver(), ["a", "b"]),
        lambda: ClassSolver(Solver(), ". . . .").search(),
        lambda: ClassSolver(Solver(), ". . . .").search("7"),
        lambda: trace("abcd", None),
        lambda: api.prove(size="2x2", cores="two"),
        lambda: verify(None),
    ],
)
def test_the_api_refuses_bad_arguments(call):
    with pytest.raises(BoggleError):
        call()


def test_the_api_suits_a_prompt_and_other_processes():
    solver = Solver()
    assert {"Solver", "prove", "__version__"} <= set(dir(api))
    assert api.__version__[0].isdigit()
    assert len(repr(solver.solve("perslatgsineters"))) < 100
    assert solver.score([["c", "a"], ["t", "s"]]) == solver.score("cats")
    assert pickle.loads(pickle.dumps(solver.solve("cats"))) == solver.solve("cats")
    with ProcessPoolExecutor(1) as pool:
        assert np.array_equal(list(pool.map(solver.score, ["cats"])), solver.score_all(["cats"]))
