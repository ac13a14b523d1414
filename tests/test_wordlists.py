import gzip
import io
import json
import resource
import subprocess
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from conftest import BOGGLE, refusal, wordlist

from boggle import BoggleError, Reading, Solver
from boggle.system.storage import sha256
from boggle.words import catalogue
from boggle.words.catalogue import Source
from boggle.words.normalize import normalize

WORDS = sorted(f"{first}{rest}" for first in "bcfhmprs" for rest in ("at", "ad", "ail"))
CLEAN = "".join(f"{word}\n" for word in WORDS)
ALPHAGRAMS = "".join(f"{''.join(sorted(word))}  {word}\n" for word in WORDS).upper() + "     BAT\n"


def each(pattern):
    return "".join(pattern.format(word, word.upper(), n) for n, word in enumerate(WORDS))


def normalized(path, **reading):
    return normalize(Source.find(path, Reading(**reading)))


SPELLINGS = {
    "capitals": CLEAN.upper(),
    "CRLF": each("{0}\r\n"),
    "CR": each("{0}\r"),
    "blank lines": each("\n  {0} \n"),
    "UTF-8 mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": each("{0}\r\n").encode("utf-16"),
    "UTF-16, big-endian": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
    "count after": each("{0} {2}\n"),
    "count before": each("  {2} {0}\n"),
    "CSV": "word,count\n" + each('"{0}",{2}\n'),
    "decimal counts": each("{2}.5 {1}\n"),
    "marks": CLEAN.upper().replace("T\n", "T#\n").replace("D\n", "D$\n"),
    "second column": "pos;Word;count\n" + each("noun;{0};{2}\n"),
    "titled table": "My words\ncount\tword\n" + each("{2}\t{0}\n"),
    "blank rows of a spreadsheet": "My words,\n,\nword,count\n" + each("{0},{2}\n,\n"),
    "cells of several lines": "word,meaning\n" + each('{0},"a kind\nof thing"\n'),
    "spaced table": "rank word\n" + each("{2} {0}\n"),
    "JSON array": json.dumps(WORDS),
    "JSON objects": json.dumps([{"n": 1, "word": word} for word in WORDS], indent=2),
    "JSON keys": json.dumps(dict.fromkeys(WORDS, 1)),
    "JSON wrapper": json.dumps({"title": "mine", "words": WORDS}),
    "names": f"{CLEAN}IBM\nNASA\nParis\netc.\nbat's\nbat-cat\n",
    "definition after a tab": each("{0}\tsome {0}like thing\n"),
    "definition after a colon": each("{0}: x{0}\n"),
    "definition after a space": each("{0} a kind of thing\n"),
    "definition after capitals": each("{1} x{0}\n"),
    "title": f"My Words (2nd edition)\n\n{CLEAN}",
    "comment": f"# mine\n{CLEAN}",
    "twice": CLEAN * 2,
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_ordinary_spellings_give_the_clean_list(list_of, spelling):
    assert normalized(list_of(SPELLINGS[spelling])).text == CLEAN.encode()


@pytest.mark.parametrize(
    ("content", "cause", "reading"),
    [
        (",".join(WORDS), "line 1.*--lines all", {"lines": "all"}),
        (CLEAN.replace("t\n", "t "), "line 3.*--lines all", {"lines": "all"}),
        (each("{0} x{0}\n"), "line 1.*--lines first", {"lines": "first"}),
        (f"{CLEAN}ice cream\n", "line 25.*--lines whole", {"lines": "whole"}),
        (f"Animals\n{CLEAN}", "line 1.*--title yes", {"title": True}),
        ("a list\n" + each("{0}\tan old {0}\n"), "line 1.*--title yes", {"title": True}),
        (
            CLEAN.replace("ad\n", "ad, ").replace("il\n", "il; "),
            "line 1.*--lines",
            {"lines": "all"},
        ),
        (f"words\n{CLEAN}", "line 1.*--title yes", {"title": True}),
        (CLEAN.capitalize(), "line 1.*--title no", {"title": False}),
        (
            f"{CLEAN}\xa7\n".encode("latin-1"),
            "line 25.*--encoding",
            {"encoding": "latin-1", "allow_loss": True},
        ),
        (CLEAN.encode("utf-16-le"), "line 1.*--encoding", {"encoding": "utf-16-le"}),
        (each("noun,{0},{2}\n"), "line 1.*--column", {"column": 2}),
        ("pos,lemma\n" + each("noun,{0}\n"), "line 1.*--column", {"column": "lemma"}),
        (json.dumps([{"w": word, "n": 1} for word in WORDS]), "--column", {"column": "w"}),
        (json.dumps({"b": WORDS[:3], "c": WORDS[3:]}), "--column values", {"column": "values"}),
        (ALPHAGRAMS, "line 1.*say --lines last$", {"lines": "last"}),
        (f"{CLEAN}r2d2\nx/y\n", "line 25.*--allow-loss", {"allow_loss": True}),
        (f"{CLEAN}кот\nдом\n", "line 25.*--alphabet", {"allow_loss": True}),
        (f"{CLEAN.upper()}bat\n", "line 1.*--names yes", {"names": True}),
    ],
    ids=range(19),
)
def test_an_unclear_list_is_refused_until_an_option_settles_it(list_of, content, cause, reading):
    with pytest.raises(BoggleError, match=cause):
        normalized(list_of(content))
    assert normalized(list_of(content), **reading).text == CLEAN.encode()


def test_what_is_taken_for_a_title_is_said_on_every_use(list_of, caplog):
    for _ in range(2):
        Solver(list_of(SPELLINGS["title"]))
    assert caplog.text.count("is taken for a title") == 2


def test_counts_say_what_went_and_why(list_of):
    entries = f"quit\nQuit\nqat\ndon't\nmère\nme\u0300re\n{'a' * 64}\nnaïve\n"
    words = normalized(list_of(entries), allow_loss=True)
    assert words.text.decode() == "mere mère\nnaive naïve\nqit\n"
    assert words.counts == {
        "entries": 8,
        "names and abbreviations": 1,
        "with apostrophes": 1,
        "q without u": 1,
        "over 63 letters": 1,
        "duplicates": 1,
        "kept": 3,
    }


def test_the_first_use_says_what_was_kept(list_of, caplog):
    for _ in range(2):
        Solver(list_of("cat\ndog\nRex\n"))
    assert caplog.messages == [
        "list: kept 2 words of 3 entries; left out 1 names and abbreviations."
    ]


def test_names_score_only_if_asked_for_or_if_case_tells_nothing(list_of):
    mixed = "act\ntax\nCat\n"
    assert Solver(list_of(mixed)).score("ca/tx") == 2
    assert Solver(list_of(mixed), reading=Reading(names="yes")).score("ca/tx") == 3
    assert Solver(list_of(mixed), alphabet="german").score("ca/tx") == 3
    assert Solver(list_of(mixed.title())).score("ca/tx") == 3


def test_no_is_not_taken_for_yes(list_of):
    assert Solver(list_of("act\ncat\n"), reading=Reading(title="no")).score("ca/tx") == 2
    with pytest.raises(BoggleError, match="yes or no"):
        Reading(title="perhaps")


def zipped(text):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as file:
        file.writestr("words.txt", text)
    return archive.getvalue()


def test_a_list_can_come_through_a_pipe(tmp_path):
    command = f"{' '.join(BOGGLE)} prove --size 2x2 --wordlist <(echo cat; echo cats) --out p"
    done = subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith("acst: 2"), done.stderr


@pytest.mark.parametrize("junk", [b"\n", b"7\n", b"7"], ids=repr)
def test_a_small_archive_of_junk_is_refused_in_little_memory(list_of, junk):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))

    archive = list_of(gzip.compress(junk * (10**7 // len(junk))) * 25, "junk.gz")
    assert "junk.gz" in refusal("solve", "abcd", "--dict", archive, preexec_fn=cap)


def test_accents_are_folded(list_of):
    assert Solver(list_of("mère\n")).score("me/re") == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no playable"),
        ("qat\n42\n", "no playable"),
        (gzip.compress(b"cat")[:-9], "unpack"),
        ("3\nact/SG\ncat/SM\ntax\n", "line 2.*unmunch.*aspell expand"),
        ("\n<!DOCTYPE html>\n<title>\nGone\n</title>\n", "web page"),
        ("404: Not Found", "line 1"),
        ('["cat", ', "not JSON"),
        ("[1, 2]", "entry 1"),
        (zipped("cat"), "zip archive"),
    ],
    ids=range(9),
)
def test_useless_lists_are_refused(list_of, content, cause):
    with pytest.raises(BoggleError, match=cause):
        Solver(list_of(content))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_list_over_the_limit_is_refused(list_of, monkeypatch, pack):
    monkeypatch.setattr(catalogue, "MAX_BYTES", 1000)
    with pytest.raises(BoggleError, match="over the limit"):
        Solver(list_of(pack(b"cat\n" * 1000)))


@pytest.mark.parametrize(
    ("name", "playable"),
    {
        "enable2k": 173_402,
        "yawl": 263_904,
        "twl06": 178_549,
        "naspa2023": 196_431,
        "ospd5": 109_762,
        "sowpods": 278_846,
        "crosswd": 113_724 - 14,  # those have a bare q
    }.items(),
)
def test_playable_words_of_known_lists(name, playable):
    lines = normalized(wordlist(name)).text.replace(b"q", b"qu").splitlines()
    assert sum(len(line) >= 3 for line in lines) == playable


def test_the_cache_follows_edits_and_survives_damage(list_of, tmp_path, monkeypatch):
    monkeypatch.setenv("BOGGLE_CACHE", str(tmp_path / "cache"))
    assert Solver(list_of("cat\n")).score("ca/tx") == 1
    assert Solver(list_of("cat\nact\n")).score("ca/tx") == 2
    for damage in (lambda data: data[:-3], lambda data: data[:-90] + bytes(60) + data[-30:]):
        for path in (tmp_path / "cache").glob("*/*"):
            path.write_bytes(damage(path.read_bytes()))
        assert Solver(list_of("cat\nact\n")).score("ca/tx") == 2


def test_the_users_folder_comes_before_the_bundle(list_of, tmp_path, monkeypatch):
    monkeypatch.setenv("BOGGLE_WORDLISTS", str(tmp_path))
    assert catalogue.locate("scowl").parent != tmp_path
    assert list_of("cat\n", "scowl.txt") == catalogue.locate("scowl")


def test_a_download_is_checked_and_happens_once(tmp_path, list_of, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(catalogue, "DOWNLOAD_FOLDER", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(catalogue, "DOWNLOADS", {"tiny": sha256(b"cat\n"), "lost": "0" * 64})
    list_of("dog\n", "tiny.txt")
    with pytest.raises(BoggleError, match="SHA-256 is wrong"):
        catalogue.locate("tiny")
    list_of("cat\n", "tiny.txt")
    path = catalogue.locate("tiny")
    server.shutdown()
    server.server_close()
    assert catalogue.locate("tiny") == path
    with pytest.raises(BoggleError, match=r"put http.*lost.txt at .*downloads/lost.txt"):
        catalogue.locate("lost")
