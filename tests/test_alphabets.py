"""Other tiles than a to z with Qu, and real lists of other languages."""

import random
import re
import unicodedata
from pathlib import Path

import pytest
from conftest import absent, boggle, refusal

from boggle import (
    Board,
    BoggleError,
    ClassSolver,
    Reading,
    Solver,
    canonicalize,
    climb,
    prove,
    verify,
)
from boggle.game.alphabet import PRESETS, Alphabet
from boggle.reference import ReferenceSolver

THIRTY = "\u0430-\u044d"  # Cyrillic


def words_on(solver, board):
    return [word.word for word in solver.solve(board).words]


def test_a_letter_of_its_own_is_not_its_plain_twin(list_of):
    spanish = Solver(list_of("año\nano\npingüino\n"), alphabet="spanish")
    assert words_on(spanish, "an/ox") == ["ano"]
    assert words_on(spanish, "AN\u0303/ox") == ["año"]
    assert words_on(spanish, "ping/oniu") == ["pinguino"]
    assert words_on(Solver(list_of("tää\n"), alphabet="finnish"), "tä/äx") == ["tää"]


def test_the_q_tile_is_plain_or_qu(list_of):
    words = list_of("coq\nquoi\n")
    assert words_on(Solver(words, alphabet="french"), "coq/xiu") == ["quoi", "coq"]
    assert words_on(Solver(words, alphabet="french, qu"), "coq/xix") == ["quoi"]
    assert str(Board.parse("[qu]q/ab", alphabet="french")) == "[qu]qab"


def test_a_tile_of_three_letters(list_of):
    assert words_on(Solver(list_of("sing\nsin\n")), "s[ing]/xx") == ["sing"]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("år\nöl\nbär\n", "ä, ö, å .* swedish or --alphabet finnish,"),
        ("år\nøl\nbær\n", "danish or --alphabet norwegian,"),
        ("año\npingüino\n", "say --alphabet spanish,"),
        ("Bär\nTür\nÖl\n", "say --alphabet german,"),
        ("кот\nдом\nлес\nрот\ncat\n", "--alphabet"),
    ],
)
def test_a_list_that_leans_on_other_letters_needs_an_alphabet(list_of, words, says):
    with pytest.raises(BoggleError, match=says):
        Solver(list_of(words))


def test_a_few_loanwords_need_none(list_of):
    plain = "".join(f"{a}{b}t\n" for a in "bcdfghlmnprs" for b in "abcdefghijkl")
    assert (
        words_on(Solver(list_of(f"piñata\n{plain}"), reading=Reading(title=False)), "pin/ata")[0]
        == "pinata"
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [("\u0430-\u044f", "2 to 30 tiles"), ("klingon", "neither"), ("a-z é=ë", "not its tile")],
)
def test_bad_alphabets_are_refused(text, says):
    with pytest.raises(BoggleError, match=says):
        Alphabet.parse(text)


@pytest.mark.parametrize("name", [*PRESETS, THIRTY, "english, q"])
def test_an_alphabet_reads_back_what_it_prints(name):
    assert Alphabet.parse(str(Alphabet.parse(name))) == Alphabet.parse(name)


def test_thirty_tiles_from_the_list_to_the_certificate(list_of, tmp_path):
    rng, letters = random.Random(0), Alphabet.parse(THIRTY).letters
    words = sorted({"".join(rng.choices(letters, k=rng.randint(3, 4))) for _ in range(30_000)})
    path = list_of("\n".join(words))
    solver = Solver(path, alphabet=THIRTY)
    everything = ClassSolver(solver, size="2x2").board_class.boards()
    best = solver.score_all(everything).max()

    certificate = prove(size="2x2", wordlist=path, alphabet=THIRTY, out=tmp_path / "p")
    board = certificate["boards"][0]["board"]
    assert certificate == verify(tmp_path / "p", audit=1)
    assert (certificate["alphabet"], certificate["boards_covered"]) == (letters, str(30**4))
    assert certificate["best_score"] == ReferenceSolver(words, {3: 1}).score(board, 2) == best
    assert max(run.score for run in climb(solver, "2x2", runs=4, seed=0)) == best
    assert canonicalize(board[::-1], alphabet=THIRTY) == board
    options = ["--dict", path, "--alphabet", THIRTY]
    assert boggle("score", tmp_path / "p/boards.txt", *options).stdout.startswith(
        f"{board}: {best}"
    )


def debian(path):
    if not Path(path).exists():
        absent(path)
    return Path(path)


@pytest.mark.parametrize(
    ("name", "alphabet", "own", "encoding", "board"),
    [
        ("american-english", None, "", "utf-8", "perslatgsineters"),
        ("french", "french", "", "utf-8", "coqsrauteinsrtes"),
        ("spanish", "spanish", "ñ", "utf-8", "coñaraiosdetnarc"),
        ("swedish", "swedish", "åäö", "latin-1", "därlengåsöratsek"),
        ("danish", "danish", "æøå", "utf-8", "særlengåsøretsek"),
    ],
)
def test_debians_lists_agree_with_the_plain_solver(name, alphabet, own, encoding, board):
    path = debian(f"/usr/share/dict/{name}")
    if own:
        with pytest.raises(BoggleError, match=f"--alphabet {alphabet}"):
            Solver(path, reading=Reading(encoding))
    plain = {
        ord(c): c if c in own else unicodedata.normalize("NFD", c)[0]
        for c in "áàâäåçéèêëíîïñóôöúûü"
    }
    entries = (line.translate(plain) for line in path.read_text(encoding).splitlines())
    words = [word for word in entries if re.fullmatch(f"[a-z{own}]+", word)]
    solver = Solver(path, reading=Reading(encoding), alphabet=alphabet)
    reference = ReferenceSolver(words, solver.scoring.steps, solver.alphabet.qu)
    assert set(words_on(solver, board)) == reference.words_on(board, 4)


def test_known_scores_with_debians_lists():
    assert Solver(debian("/usr/share/dict/american-english")).score("perslatgsineters") == 1793
    reading = Reading("latin-1", alphabet="swedish", names=True)
    assert Solver(debian("/usr/share/dict/swedish"), reading=reading).score("darlengas") == 447


def test_debians_hunspell_list_is_refused():
    assert "unmunch" in refusal("solve", "abcd", "--dict", debian("/usr/share/hunspell/en_US.dic"))
