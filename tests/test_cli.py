import json
import subprocess

import numpy as np
import pytest
from conftest import BOGGLE, boggle, refusal

from boggle import Solver, canonicalize
from boggle.cli import COMMANDS, main
from boggle.cli.prove import _Bar
from boggle.game import batch
from boggle.proof.schedule.status import Status


@pytest.fixture
def run(capfd):
    """Runs a command in this process, which is quicker, and returns its output."""

    def output(*arguments):
        main(list(map(str, arguments)))
        return capfd.readouterr().out

    return output


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capfd):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: boggle {command}" in capfd.readouterr().out


def test_solve_prints_the_grid_the_words_and_the_totals(run, list_of):
    printed = run("solve", "QI", "TE", "--dict", list_of("tie\nquite\nquit\n"))
    assert (
        printed == "Qu I\nT  E\n\n== list ==\nquite   2\nquit    1\ntie     1\n3 words, 4 points\n"
    )


def test_solve_takes_a_board_from_anywhere(run, list_of):
    grid = "4 4\r\nE L M U\r\nZ B T S\r\nE T V O\r\nC K N A\r\n".encode("utf-16")
    expected = run("solve", "ELMU", "ZBTS", "ETVO", "CKNA")
    assert run("solve", "--letters", "elmuzbtsetvockna") == expected
    assert run("solve", list_of(grid, "board.txt")) == expected
    assert boggle("solve", stdin=grid).stdout == expected


def test_solve_as_json(run, list_of):
    answer = json.loads(run("solve", "me/re", "--json", "--wordlist", list_of("mère")))
    (word,) = answer.pop("words")
    assert word.pop("path")[::2] == [[0, 0], [1, 0]]
    assert word == {"word": "mere", "length": 4, "score": 1, "written": ["mère"]}
    assert answer["board"] == [["m", "e"], ["r", "e"]]
    assert (answer["total_words"], answer["total_score"]) == (1, 1)


def test_two_languages_make_two_sections(run):
    english, german = run("solve", "oel/sam", "--lang", "en", "--lang", "de").split("== de ==")
    assert "== scowl ==" in english
    assert "Öl" in german
    assert "Öl" not in english


def test_solve_filters(run):
    def words(*options):
        return {w["word"] for w in json.loads(run("solve", "te/as", "--json", *options))["words"]}

    assert words("--min", 4) == words("--game", "big") == {w for w in words() if len(w) == 4}
    assert words("--through", "2,2") == {word for word in words() if "s" in word}
    assert {"tea"} < words("--common") < words()


def test_one_word_is_checked():
    assert "by 1,1 1,2 2,1; it is in scowl" in boggle("solve", "te/as", "--word", "TEA").stdout
    assert "it is not in scowl" in boggle("solve", "te/as", "--word", "tsae", status=1).stdout
    assert "not on the board" in boggle("solve", "te/as", "--word", "cat", status=1).stdout


def test_pipes_keep_their_order():
    array = np.random.default_rng(0).integers(26, size=(30_000, 16), dtype=np.uint8)
    boards = batch.to_strings(array)
    scored = "".join(map("{}: {}\n".format, boards, Solver().score_all(array), strict=True))
    assert boggle("score", stdin="\r\n".join(boards).upper()).stdout == scored
    forms = boggle("canonicalize", stdin=scored).stdout.split()
    assert forms[::100] == list(map(canonicalize, boards[::100]))
    assert boggle("canonicalize", stdin="fe/dc/ba\n" * 2).stdout == "ab/cd/ef\n" * 2


def test_a_bad_line_is_reported_with_its_number_after_the_good_ones():
    done = boggle("score", stdin="abcd\nabcd\n\nabcde\nabcd\n", status=1)
    assert len(done.stdout.splitlines()) == 2
    assert done.stderr.startswith("boggle: line 4: ")


def test_a_file_of_boards_is_never_fused_into_one(run, list_of):
    lines = "deslatper\nlepsartes\nstreaedlp\n"
    scored = run("score", *lines.split())
    assert run("score", list_of(lines)) == scored
    assert (
        run(
            "score",
            list_of(f"# boggle climb\n{scored.replace(chr(10), ' (1 of 4 runs)' + chr(10))}"),
        )
        == scored
    )
    assert len(run("canonicalize", list_of(lines)).split()) == 3
    assert run("solve", list_of(scored)).count("== scowl ==") == 3
    assert run("odds", *lines.split()).count("dice") == 3
    assert "--size 3x3 or --size 9x9" in refusal("score", list_of(lines * 3))
    assert run("score", list_of("pers\nlatg\nsine\nters\n")) == run("score", "perslatgsineters")


@pytest.mark.parametrize("form", [[], ["--grid"], ["--json"]], ids=str)
def test_commands_read_what_shake_prints(run, form):
    shake = ["shake", "--seed", 1, "--count", 2, "--game", "super"]
    scored, printed = run(*shake), run(*shake, *form)
    assert boggle("score", "--game", "super", stdin=printed).stdout == scored
    solved = boggle("solve", "--game", "super", stdin=printed).stdout
    assert all(f"{line.split()[-1]} points" in solved for line in scored.splitlines())


def test_several_words_are_all_checked():
    done = boggle("solve", "te/as", "--word", "cat", "--word", "tea", status=1)
    assert "cat is not on the board" in done.stdout
    assert "tea is on the board" in done.stdout


def test_a_closed_input_gets_one_line():
    done = subprocess.run(["sh", "-c", '"$@" <&-', "-", *BOGGLE, "solve"], capture_output=True)
    assert done.stderr == b"boggle: standard input is closed; give the board as an argument\n"


def test_a_closed_pipe_is_no_error():
    command = ["sh", "-c", 'yes teas | "$@" | head -1', "-", *BOGGLE, "canonicalize"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("aste\n", "")


def test_the_other_commands(run, list_of):
    words = ["--dict", list_of("tea\nseat\n")]
    assert run("score", "teas", "xxxx", "--words", *words) == "teas: 2 seat tea\nxxxx: 0\n"
    assert run("search", "t e a .", "--min-score", 2, *words) == "teas: 2\n"
    assert run("bound", "t e a sx", *words) == "orderly: 2\nmax/no-mark: 2\nsum/union: 2\n"
    assert run("bound", "t e a x", "--words", *words) == "tea\n"
    assert run("climb", "--size", "2x2", "--runs", 1, *words).endswith(": 2 (1 of 1 runs)\n")
    assert "cannot roll" in run("odds", "q" * 16)
    assert "1 in " in run("odds", run("shake", "--seed", 1).split(":")[0])
    assert len(run("shake", "--count", 3, "--words", "50-", "--game", "super").splitlines()) == 3
    assert "longest word" in run("shake", "--stats", "--count", 50)
    estimate = json.loads(run("estimate", "--size", "2x2", "--budget", 1, "--json", *words))
    assert estimate["threshold"] == 2
    assert 0 < estimate["cpu_hours_low"] <= estimate["cpu_hours"] <= estimate["cpu_hours_high"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "invalid choice"),
        ("solve abcd --min many", "not a whole number"),
        ("solve abcd --through 3,1", "not on this 2x2 board"),
        ("solve abcd --dict .", "a folder"),
        ("solve missing.txt", "no such file"),
        ("solve abcd --lang de --common", "common"),
        ("score --encoding klingon", "unknown encoding"),
        ("search a b c --min-score 1", "--size"),
        ("shake --points 9-1", "empty"),
        ("status nowhere", "no proof"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_only_a_long_run_prints_its_estimate_and_only_once(capsys):
    with _Bar(cores=2) as bar:
        for seconds in (7000, 36_000, 35_000):
            bar.show(Status(cpu_seconds_left=seconds))
    errors = capsys.readouterr().err
    assert errors.count("estimate:") == 1
    assert "10.0 CPU-hours, or 5.0 h on 2 cores" in errors
