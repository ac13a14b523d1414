import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from boggle import Solver

OUTSIDE = Path(os.environ.get("BOGGLE_WORDLISTS", "no-such-folder")).resolve()
BOGGLE = [sys.executable, "-P", "-m", "boggle"]


def absent(what):
    """Skips the test; in CI, where nothing may be skipped, fails it."""
    (pytest.fail if os.environ.get("BOGGLE_NO_SKIPS") else pytest.skip)(f"{what} is absent")


def wordlist(name):
    if not (OUTSIDE / f"{name}.txt").exists():
        absent(f"the word list $BOGGLE_WORDLISTS/{name}.txt")
    return name


def outside_file(relative):
    """A file that is not this project's to distribute, in a folder beside the word lists."""
    if not (OUTSIDE.parent / relative).exists():
        absent(f"$BOGGLE_WORDLISTS/../{relative}")
    return OUTSIDE.parent / relative


@cache
def solver_for(name):
    return Solver(wordlist(name))


def boggle(*arguments, stdin="", status=0, **options):
    """Runs the program. Whatever goes wrong, a user sees no traceback."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*BOGGLE, *map(str, arguments)], input=data, capture_output=True, timeout=400, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def refusal(*arguments, **options):
    """The one line with which the program refuses."""
    (line,) = boggle(*arguments, status=1, **options).stderr.strip().splitlines()
    return line


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOGGLE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("BOGGLE_WORDLISTS", str(OUTSIDE))
        yield


@pytest.fixture
def list_of(tmp_path):
    def write(content, name="list.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The folder of an undisturbed small proof, and the arguments that made it. Read only."""
    from proofs import OPTIONS, small_list

    root = tmp_path_factory.mktemp("finished")
    (root / "small.txt").write_text(small_list())
    arguments = ["prove", *OPTIONS, "--wordlist", root / "small.txt"]
    boggle(*arguments, "--out", root / "proof")
    return root / "proof", arguments


@pytest.fixture
def copy(finished, tmp_path):
    """The same proof, in a folder of this test's own."""
    out = shutil.copytree(finished[0], tmp_path / "a proof's {copy}")
    return out, [*finished[1], "--out", out]


@pytest.fixture
def unfinished(copy):
    """The same, with just its last shard in the ledger and no certificate."""
    from proofs import forget

    forget(copy[0], 0, 1)
    for name in ("boards.txt", "certificate.json"):
        (copy[0] / name).unlink()
    return copy


@pytest.fixture
def clone(copy, finished):
    """The finished proof as git would carry it, and an environment that has its list by name."""
    shutil.rmtree(copy[0] / "work")
    (copy[0] / "report.html").unlink()
    return copy[0], os.environ | {"BOGGLE_WORDLISTS": str(finished[0].parent)}
