"""What the repository states: its results and its examples."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from conftest import absent, outside_file

from boggle import Solver, canonicalize, verify
from boggle.proof.check import certificate
from boggle.proof.claim.settings import Settings, complete, read_config
from boggle.proof.folder.description import Description
from boggle.proof.folder.paths import Folder
from boggle.proof.proof import Proof
from boggle.proof.schedule.plan import Plan
from boggle.words.catalogue import MissingWordlistError
from boggle.words.lexicon import Lexicon

TOP = Path(__file__).parent.parent
PROOFS = sorted(path.parent for path in TOP.glob("results/*/certificate.json"))
RECORDS = {
    "enable2k": ("streaedlp", "perslatesind", "perslatgsineters"),
    "naspa2023": ("lepsartes", "perslatesind"),
    "ospd5": ("lepsartes", "perslatesind"),
    "twl06": ("lepsartes", "perslatesind", "aresstapenildres"),
    "yawl": ("stleaeprd", "bindlatesers", "bestlatepirsseng"),
    "sowpods": ("streaedlb", "drpseiaestng", "bestlatepirsseng"),
}


def lexicon(name, reading=None):
    try:
        return Lexicon.load(name, reading)
    except MissingWordlistError:
        absent(f"the word list {name}")


@pytest.mark.parametrize("folder", PROOFS, ids=lambda folder: folder.name)
def test_a_published_proof_verifies_and_names_the_record(folder):
    proof = Description.read(Folder(folder)).settings
    solver = Solver(lexicon(proof.wordlist, proof.reading), scoring=proof.scoring.steps)
    boards = certificate.boards_of(verify(folder))
    assert solver.score_all(boards).tolist() == list(boards.values())
    if proof.wordlist in RECORDS and "words" not in folder.name:
        record = RECORDS[proof.wordlist][["3x3", "3x4", "4x4"].index(str(proof.size))]
        assert boards[canonicalize(record)] == max(boards.values())


def test_make_results_repeats_every_published_proof_but_those_of_4x4():
    listed = read_config(TOP / "results/published.yaml")["proofs"]
    repeated = {TOP / Settings.of(complete(proof)).out for proof in listed}
    assert repeated == {folder for folder in PROOFS if "4x4" not in folder.name}


@cache
def predicted_and_recorded(name):
    """The seconds of each class."""
    proof = Proof.open(TOP / f"results/enable2k-{name}")
    plan = Plan.make(proof.claim, lexicon("enable2k").trie, 1)
    records = proof.ledger.finished(proof.threshold)
    return plan.seconds, np.array([records[name].seconds for name in plan.names])


@pytest.mark.parametrize("name", ["3x3", "3x3-words", "3x4", "3x4-words", "4x4", "4x4-words"])
def test_a_plan_predicts_the_seconds_in_a_ledger_whatever_the_scoring(name):
    predicted, recorded = predicted_and_recorded(name)
    assert 0.4 < predicted.sum() / recorded.sum() < 2.5


def test_a_plan_tells_heavy_classes_from_light_ones():
    """An estimate draws classes by predicted cost, so its error grows with this variance."""
    predicted, recorded = (seconds / seconds.sum() for seconds in predicted_and_recorded("4x4"))
    assert np.average((recorded / predicted - 1) ** 2, weights=predicted) < 0.8


@pytest.mark.parametrize("path", sorted(TOP.glob("results/best-known/*")), ids=lambda p: p.stem)
def test_best_known_boards_have_their_scores(path):
    entries = re.findall(r"^(\w+): (\d+)", path.read_text(), re.MULTILINE)
    solver = Solver(lexicon(path.stem.split("-")[0]))
    assert entries
    assert all(solver.score(board) == int(score) for board, score in entries)


@pytest.mark.parametrize(
    ("name", "length", "record"),
    [
        ("enable2k", 16, "hclbaiaertnssese"),
        ("enable2k", 17, "qaicdrneetasnnil"),
        ("yawl", 16, "usaupltreaiernsd"),
        ("yawl", 17, "qressatstiseremr"),
    ],
)
def test_the_best_boards_that_hold_a_long_word_are_the_known_ones(name, length, record):
    last = (TOP / f"results/holding/{name}-4x4-{length}.txt").read_text().splitlines()[-1]
    solution = Solver(lexicon(name)).solve(record)
    assert last == f"{canonicalize(record)}: {solution.total_score}"
    assert length in (word.length for word in solution.words)


def test_the_4x4_proof_lists_just_the_boards_of_the_other_proof():
    expected = outside_file("expected/enable2k-4x4-min3500.txt").read_text().splitlines()
    assert set((TOP / "results/enable2k-4x4/boards.txt").read_text().splitlines()) == set(expected)


def test_the_twl06_proof_lists_the_boards_that_the_peer_finds_around_the_best():
    found = {
        "aresstapenildres": 3701,
        "oresstipenalgres": 3672,
        "oresstapenildres": 3655,
        "aresstipenalgres": 3643,
    }
    listed = (TOP / "results/twl06-4x4/boards.txt").read_text().splitlines()
    assert {f"{canonicalize(board)}: {score}" for board, score in found.items()} <= set(listed)


def test_the_4x4_board_with_most_words_is_the_known_one():
    best = (TOP / "results/enable2k-4x4-words/boards.txt").read_text().splitlines()[0]
    assert best == "gesorntreaieslps: 1158"


def test_the_apis_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (TOP / "docs/api.md").read_text(), re.DOTALL)
    exec(example, {})
    assert "'delratpes': 634" in capsys.readouterr().out
