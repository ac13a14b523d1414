"""Finds a word list by its name or path."""

import os
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path

lazy import platformdirs
lazy import pooch

from boggle.errors import BoggleError, check_type
from boggle.game.alphabet import Alphabet
from boggle.system.storage import BUNDLE, digest_of, sha256, user_path, write_whole

DEFAULT = "scowl"
COMMON = "scowl-common"
LANGUAGES = {"en": DEFAULT, "de": "de"}
BUNDLED = {DEFAULT: "scowl.txt", COMMON: "scowl-common.txt", "de": "de.txt.gz"}
BUNDLED_FOLDER = BUNDLE / "wordlists"
SYSTEM_FOLDER = Path("/usr/share/dict")

DOWNLOAD_FOLDER = (
    "https://raw.githubusercontent.com/danvk/hybrid-boggle/"
    "4347e8018fbb2495902cf06bba98ecfa516f4ae2/wordlists/"
)
DOWNLOADS = {
    "enable2k": "f1e9b50e535a31d0d8451f7b373bb7966637d225e256a7c485983a0c7545fcd3",
    "yawl": "4fde5f295651c49e27654d731cdcb34783556f3ebb164a81ef2e5913693c5c61",
}

MAX_BYTES = 256_000_000
LINE_LAYOUTS = ("first", "last", "all", "whole")
SWITCHES = ("title", "names", "allow_loss")

type WordlistName = str | os.PathLike[str]


class MissingWordlistError(BoggleError):
    pass


@dataclass(frozen=True)
class Reading:
    """How to read a file. None leaves a matter to the file, which is refused if it is unclear."""

    encoding: str | None = None
    lines: str | None = None  # which words of a line count: one of LINE_LAYOUTS
    title: bool | str | None = None  # whether the first line is a title
    column: str | None = None  # of a table: its name, or its number from 1
    alphabet: str | None = None
    names: bool | str | None = None  # whether entries with capitals score, in a list of mixed case
    allow_loss: bool | str | None = None  # whether it is meant that many entries cannot be played

    def __post_init__(self) -> None:
        if self.lines not in (None, *LINE_LAYOUTS):
            raise BoggleError(f"lines must be one of {', '.join(LINE_LAYOUTS)}")
        check_type("an encoding", self.encoding, str, type(None))
        check_type("a column", self.column, str, int, type(None))
        settled: dict[str, object] = {key: yes_or_no(key, getattr(self, key)) for key in SWITCHES}
        settled["column"] = None if self.column is None else str(self.column)
        settled["alphabet"] = None if self.alphabet is None else Alphabet.parse(self.alphabet).name
        vars(self).update(settled)


READING_KEYS = tuple(field.name for field in fields(Reading))


def yes_or_no(key: str, value: object) -> bool | None:
    answers = {"none": None, "yes": True, "true": True, "no": False, "false": False}
    if str(value).lower() not in answers:
        raise BoggleError(f"{key} must be yes or no, not {value!r:.40}")
    return answers[str(value).lower()]


@dataclass(frozen=True)
class Source:
    """A word list's file, as it was at one moment."""

    name: str
    path: Path
    data: bytes
    reading: Reading

    @classmethod
    def find(cls, wordlist: WordlistName, reading: Reading | None = None) -> Source:
        check_type("a reading", reading, Reading, type(None))
        path, reading = locate(wordlist), reading or Reading()
        if language := bundled_language(path):
            alphabet, loss = reading.alphabet or language, reading.allow_loss
            reading = Reading(lines="whole", title=False, alphabet=alphabet, allow_loss=loss)
        check_size(path, path.stat().st_size)
        return cls(name_of(path), path, path.read_bytes(), reading)

    @property
    def is_bundled(self) -> bool:
        return bundled_language(self.path) is not None

    @property
    def key(self) -> str:
        return digest_of(sha256(self.data), asdict(self.reading), self.is_bundled)


def bundled_language(path: Path) -> str | None:
    """The alphabet of a list that this or another installation bundles; None for any other."""
    if path.name not in BUNDLED.values() or not path.with_name("NOTICE.md").exists():
        return None
    return "german" if path.name == BUNDLED["de"] else "english"


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise BoggleError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for a word list")


def name_of(wordlist: WordlistName) -> str:
    return Path(Path(wordlist).name.removesuffix(".gz")).stem


def cache_folder() -> Path:
    if folder := os.environ.get("BOGGLE_CACHE"):
        return Path(folder)
    return platformdirs.user_cache_path("boggle")


def known_names() -> list[str]:
    return list(dict.fromkeys([*BUNDLED, *sorted(_own_lists()), *DOWNLOADS]))


def locate(wordlist: WordlistName) -> Path:
    """Names come before files, so `./scowl` is the way to a file that is called like a list."""
    check_type("a word list", wordlist, str, os.PathLike)
    name = os.fspath(wordlist)
    if isinstance(wordlist, str):
        if own := _own_lists().get(name):
            return own
        if name in BUNDLED:
            return BUNDLED_FOLDER / BUNDLED[name]
        if name in DOWNLOADS:
            return _download(name)
    path = user_path(name)
    if path.is_dir():
        raise BoggleError(f"{name!r} is a folder, not a word list")
    if not path.exists() and name == path.name and (SYSTEM_FOLDER / name).is_file():
        return SYSTEM_FOLDER / name
    if not path.exists():
        raise MissingWordlistError(
            f"no word list {name!r}: give a file, or one of {', '.join(known_names())}, "
            "or put NAME.txt in the folder that BOGGLE_WORDLISTS names"
        )
    return path if path.is_file() else _saved_stream(path)


@cache
def _saved_stream(path: Path) -> Path:
    """A pipe can be read just once, and only by this process."""
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    check_size(path, len(data))
    saved = cache_folder() / "piped" / sha256(data)[:16] / "piped.txt"
    write_whole(saved, data)
    return saved


def _own_lists() -> dict[str, Path]:
    folder = os.environ.get("BOGGLE_WORDLISTS")
    return {path.stem: path for path in Path(folder).glob("*.txt")} if folder else {}


def _download(name: str) -> Path:
    url, path = f"{DOWNLOAD_FOLDER}{name}.txt", cache_folder() / "downloads" / f"{name}.txt"
    if path.exists() and sha256(path.read_bytes()) == DOWNLOADS[name]:
        return path
    pooch.get_logger().setLevel("ERROR")
    try:
        pooch.retrieve(url, DOWNLOADS[name], path.name, path.parent)
    except (OSError, ValueError) as error:
        cause = "its SHA-256 is wrong" if isinstance(error, ValueError) else type(error).__name__
        raise MissingWordlistError(
            f"cannot download {name} ({cause}): put {url} at {path}, "
            "or in the folder that BOGGLE_WORDLISTS names"
        ) from None
    return path
