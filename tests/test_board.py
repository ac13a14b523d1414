import random

import pytest

from boggle import Board, BoggleError, Size
from boggle.game import batch
from boggle.game.stream import read_boards


@pytest.mark.parametrize(
    "text",
    [
        "elmuzbtsqtvockna",
        "ELMU ZBTS QTVO CKNA",
        "elmuzbtsQutvockna",
        "elmu/zbts/qutvo/ckna",
        "elmu,zbts,qtvo,ckna",
        "e l m u z b t s qu t v o c k n a",
        "\ufeffELMU\r\nZBTS\r\n\r\nQuTVO\r\nCKNA\r\n",
        "4 4\nE  L  M  U \nZ  B  T  S\nQu T  V  O\nC  K  N  A\n\n",
        "e,l,m,u\nz,b,t,s\nq,t,v,o\nc,k,n,a",
        '"e","l","m","u"\n"z","b","t","s"\n"qu","t","v","o"\n"c","k","n","a"',
        "e;l;m;u\nz;b;t;s\nq;t;v;o\nc;k;n;a",
        "|e|l|m|u|\n|z|b|t|s|\n|qu|t|v|o|\n|c|k|n|a|",
    ],
)
def test_one_board_in_many_spellings(text):
    assert Board.parse(text) == Board.of("elmuzbtsqtvockna", Size(4, 4))


@pytest.mark.parametrize(
    ("text", "size", "rows"),
    [
        ("quit", None, [("qu", "u"), ("i", "t")]),
        ("quite", None, [("qu", "i"), ("t", "e")]),
        ("ab cd", None, [("a", "b"), ("c", "d")]),
        ("abc/", None, [("a", "b", "c")]),
        ("abcdef", "3x2", [("a", "b"), ("c", "d"), ("e", "f")]),
        ("qua/qub", 22, [("qu", "a"), ("qu", "b")]),
        ("Th e / _ An", None, [("th", "e"), ("", "an")]),
        ("T [ING]\nA B", None, [("t", "ing"), ("a", "b")]),
        ([["c", "a"], ["th", ""]], None, [("c", "a"), ("th", "")]),
        ("[th]e_[an]", None, [("th", "e"), ("", "an")]),
    ],
)
def test_tiles(text, size, rows):
    board = Board.parse(text, size)
    assert board.rows == rows
    assert Board.parse(str(board)) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("abcdefg", "no usual size"),
        ("abc/de", "row 2 has 2"),
        ("qua/qub", "'qu' could be"),
        ("ab3d", "'3' is not a tile"),
        ("[abcd]def", "brackets"),
        ("p,,r\nl,a,g", "empty cell"),
        ("bär/abc", "spell it 'a'"),
        ("Day\nA B C\nD E F", "title"),
        ("3 3\nab\ncd", "not 3x3"),
        ("a" * 33 + "/", "limit"),
        ("a" * 10**6, "at most 32x32"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_boards_name_the_cause(text, cause):
    with pytest.raises(BoggleError, match=cause):
        Board.parse(text)


def streamed(chunks):
    for item in read_boards(chunks):
        if isinstance(item, Board):
            yield item
        else:
            yield from (Board.of(letters, item[1]) for letters in batch.to_strings(item[0]))


@pytest.mark.parametrize("seed", range(20))
def test_a_stream_reads_each_line_as_it_would_alone(seed):
    rng = random.Random(seed)
    layouts = ["aaaa", "aaaaaaaaaaaa", "aa aa aa", "aaa/aaa", "a a a a", "aa/_a", "aaaa: 12", ""]
    lines = [
        "".join(rng.choice("qquuAb") if character == "a" else character for character in layout)
        for layout in rng.choices(layouts, k=6)
        for _ in range(rng.randint(1, 30))
    ]
    lines.insert(0, "abcd: 1")  # or the first lines might be the rows of a grid
    text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
    boards = streamed(text[start : start + 97] for start in range(0, len(text), 97))
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        try:
            expected = Board.parse(line.partition(":")[0])
        except BoggleError:
            with pytest.raises(BoggleError, match=f"^line {number}:"):
                next(boards)
            return
        assert next(boards) == expected
    assert next(boards, None) is None


@pytest.mark.parametrize("rows", ["spaced", "usual", "likely"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("is_ended", [True, False])
def test_a_grid_is_one_board_wherever_its_text_is_cut(rows, ending, is_ended):
    text = ending.join(["p e r s", "l a t e", "s i n d"]) + ending * is_ended
    for chunks in ([text], text.splitlines(keepends=True), list(text)):
        assert list(read_boards(chunks, rows=rows)) == [Board.parse("perslatesind")]


def test_a_line_that_is_a_board_is_answered_before_the_next_is_read():
    lines = iter(["p e r s l a t e s i n d\n", "unread\n"])
    assert next(read_boards(lines)) == Board.parse("perslatesind")
    assert list(lines) == ["unread\n"]
