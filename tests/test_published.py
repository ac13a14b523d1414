"""What the repository states: its results and its examples."""

import re
from pathlib import Path

import pytest
from conftest import absent, outside_file

from boggle import Size, Solver, canonicalize, verify
from boggle.proof.check import certificate
from boggle.proof.claim.settings import Settings, complete, read_config
from boggle.proof.proof import Proof
from boggle.words.catalogue import MissingWordlistError
from boggle.words.lexicon import Lexicon

TOP = Path(__file__).parent.parent
PROOFS = [Settings.of(complete(p)) for p in read_config(TOP / "results/published.yaml")["proofs"]]
RECORDS = {
    "enable2k": ("streaedlp", "perslatesind"),
    "naspa2023": ("lepsartes", "perslatesind"),
    "ospd5": ("lepsartes", "perslatesind"),
    "twl06": ("lepsartes", "perslatesind"),
    "yawl": ("stleaeprd", "bindlatesers"),
    "sowpods": ("streaedlb", "drpseiaestng"),
}


def lexicon(name, reading=None):
    try:
        return Lexicon.load(name, reading)
    except MissingWordlistError:
        absent(f"the word list {name}")


@pytest.mark.parametrize("proof", PROOFS, ids=lambda proof: proof.out.name)
def test_a_published_proof_verifies_and_names_the_record(proof):
    solver = Solver(lexicon(proof.wordlist, proof.reading), scoring=proof.scoring.steps)
    boards = certificate.boards_of(verify(TOP / proof.out))
    assert solver.score_all(boards).tolist() == list(boards.values())
    if proof.wordlist in RECORDS and "words" not in proof.out.name:
        record = canonicalize(RECORDS[proof.wordlist][proof.size == Size(3, 4)])
        assert boards[record] == max(boards.values())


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


def test_the_4x4_ledger_so_far_lists_just_the_published_boards():
    expected = outside_file("expected/enable2k-4x4-min3500.txt").read_text().splitlines()
    records = Proof.open(TOP / "results/enable2k-4x4").ledger.finished(3500)
    listed = {f"{b}: {score}" for record in records.values() for b, score in record.boards.items()}
    assert listed == set(expected)


def test_the_apis_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (TOP / "docs/api.md").read_text(), re.DOTALL)
    exec(example, {})
    assert "'delratpes': 634" in capsys.readouterr().out
