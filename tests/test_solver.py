import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from conftest import outside_file, solver_for

from boggle import Board, BoggleError, Size, Solver, canonicalize, canonicalize_all, trace
from boggle.game import batch
from boggle.reference import ReferenceSolver


def words_of(solution):
    return [word.word for word in solution.words]


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("enable2k", "streaedlp 545 perslatesind 1651 perslatgsineters 3625 gresenalstip 1563"),
        ("enable2k", "sepesdsracietilmanesligdr 10406 dsmlsreiapentregsats 6383"),
        ("enable2k", "ititinstietbulseutiarsaba 810 zzzzzzzzzzzzzzzz 0"),
        ("naspa2023", "lepsartes 581 perslatesind 1718 perslatgsineters 3923"),
        ("naspa2023", "ligdrmanesietildsracsepes 11371"),
        ("ospd5", "lepsartes 573 perslatesind 1701 segsrntreiaeslps 3827"),
        ("ospd5", "dlpmeseasicrtndoaiegsplsr 10473"),
        ("twl06", "lepsartes 555 perslatesind 1668 aresstapenildres 3701"),
        ("twl06", "rdgassentmliteicarsdseper 10769"),
        ("yawl", "stleaeprd 705 bindlatesers 1959 bestlatepirsseng 4540"),
        ("yawl", "degosrsniceitalstrepuopsd 13625"),
        ("sowpods", "streaedlb 699 drpseiaestng 2073 bestlatepirsseng 4808"),
        ("sowpods", "degosrsniceitalstrepuopsd 14488"),
    ],
)
def test_known_scores(name, scores):
    solver = solver_for(name)
    for board, score in zip(scores.split()[::2], map(int, scores.split()[1::2]), strict=True):
        assert solver.score(board) == solver.solve(board).total_score == score


def test_known_words():
    assert solver_for("enable2k").solve("perslatgsineters").total_words == 1045
    assert solver_for("enable2k").solve("gesorntreaieslps").total_words == 1158
    moby = solver_for("crosswd")
    assert moby.solve("a").words == []
    assert words_of(moby.solve("ases")) == ["seas", "ass", "ess", "sae", "sea"]
    assert moby.solve("edbtuhiaplieaoql").total_words == 70
    assert "pulque" in words_of(moby.solve("edbtuhiaplieaoql"))


@pytest.mark.parametrize(
    ("name", "score"),
    [(f"points{score}", score) for score in (0, 100, 4540, 13464, 26539)]
    + [("q", 621), ("vertical", 15), ("quinquevalencies", 242), ("16q", 0)]
    + [("antidisestablishmentarianisms", 172)],
)
def test_course_board_files(name, score):
    assert solver_for("yawl").score(outside_file(f"boards/board-{name}.txt").read_text()) == score


@pytest.mark.parametrize("seed", range(25))
def test_random_boards_agree_with_the_plain_solver(seed, list_of):
    rng = random.Random(seed)
    size = Size(rng.randint(1, 7), rng.randint(1, 7))
    letters = ["a", "e", "n", "t", "u", "qu"]
    words = {"".join(rng.choices(letters, k=rng.randint(1, 6))) for _ in range(300)}
    solver = Solver(list_of("\n".join(sorted(words))), rng.choice(["boggle", "big", "super"]))
    reference = ReferenceSolver(words, solver.scoring.steps)
    board = Board(size, tuple(rng.choices(letters + ["an", "te", ""] * (seed % 2), k=size.cells)))

    solution = solver.solve(board)
    expected = reference.words_on(board.tiles, size.columns)
    assert words_of(solution) == sorted(expected, key=lambda word: (-len(word), word))
    assert solution.total_score == solver.score(board) == sum(map(reference.points, expected))
    for word in solution.words:
        assert "".join(board.rows[row][column] for row, column in word.path) == word.word
        assert len(set(word.path)) == len(word.path)
        assert all(abs(np.subtract(a, b)).max() == 1 for a, b in pairwise(word.path))


def test_q_is_the_qu_tile(list_of):
    assert words_of(Solver(list_of("quit\nqat\n")).solve("qi/ta")) == ["quit"]


def test_the_games_differ_in_short_and_long_words(list_of):
    words, board = list_of("cat\ncatalogued\n"), "catal/deugo"
    assert [Solver(words, game).score(board) for game in ("boggle", "big", "super")] == [12, 11, 20]


def test_a_word_passes_through_a_cell_if_any_of_its_paths_does(list_of):
    solver = Solver(list_of("tea\n"))
    for place in [(0, 0), (1, 0)]:
        (word,) = solver.solve("tea/txx", through=place).words
        assert place in word.path
    assert solver.solve("tea/txx", through=(1, 1)).words == []


def test_common_words():
    common = words_of(Solver().solve("ELMU ZBTS ETVO CKNA", common=True))
    assert "stumble" in common
    assert "beknot" in set(words_of(Solver().solve("ELMU ZBTS ETVO CKNA"))) - set(common)


def test_trace_needs_no_list():
    assert trace("qx/zy", "Quxy") == ((0, 0), (0, 1), (1, 1))
    assert trace("qx/zy", "qxy") is None
    assert trace("qx/zy", "xyx") is None


def test_german_is_folded_for_play_and_shown_as_written():
    german = Solver("de")
    assert "oel" in words_of(german.solve("oe/lx"))
    assert "Öl" in german.lexicon.spellings("oel")
    (masse,) = (
        w for w in german.describe(german.solve("mas/xes"))["words"] if w["word"] == "masse"
    )
    assert (masse["written"], masse["score"]) == (["Masse", "Maße"], 2)


def test_the_largest_board_works_and_one_letters_runs_are_refused(list_of):
    rng = np.random.default_rng(0)
    large = rng.integers(26, size=(1, 32, 32))
    text = batch.to_strings(large.reshape(1, -1).astype(np.uint8))[0]
    solution = Solver().solve(Board.of(text, Size(32, 32)))
    assert solution.total_words > 2048
    assert solution.total_score == Solver().score_all(large)[0]
    runs = Solver(list_of("".join("a" * length + "\n" for length in range(1, 64))))
    for cells in (25, 1024):
        with pytest.raises(BoggleError, match="over the limit"):
            runs.score("a" * cells)


def test_threads_can_share_a_solver():
    solver, boards = Solver(), np.random.default_rng(0).integers(26, size=(8, 2000, 16))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(solver.score_all, boards))
    assert np.array_equal(together, list(map(solver.score_all, boards)))
    assert solver.score_all(["abcd", "tea/rst"]).tolist() == [
        solver.score("abcd"),
        solver.score("tea/rst"),
    ]


@pytest.mark.parametrize("boards", [[[0, 1, 2, 26]], [[0, 1, 2, -1]], [[0.5] * 4], [[0] * 5], [0]])
def test_bad_arrays_are_refused(boards):
    with pytest.raises(BoggleError):
        Solver().score_all(np.array(boards))


def test_canonical_forms():
    images = ["tslpeiaerntrsegs", "terssinelatgpers", "sgesrtnreaieplst", "sretenisgtalsrep"]
    assert {canonicalize(image) for image in images[1::2]} == {"perslatgsineters"}
    boards = np.random.default_rng(0).integers(3, size=(200, 12), dtype=np.uint8)
    expected = list(map(canonicalize, batch.to_strings(boards)))
    assert batch.to_strings(canonicalize_all(boards)) == expected
