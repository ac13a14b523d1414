"""Finds a word list by its name or path."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path

from boggle.errors import BoggleError
from boggle.system.storage import BUNDLE, digest_of, sha256, user_path

DEFAULT = "scowl"
COMMON = "scowl-common"
LANGUAGES = {"en": DEFAULT, "de": "de"}
BUNDLED = {DEFAULT: "scowl.txt", COMMON: "scowl-common.txt", "de": "de.txt.gz"}

DOWNLOAD_FOLDER = (
    "https://raw.githubusercontent.com/danvk/hybrid-boggle/"
    "4347e8018fbb2495902cf06bba98ecfa516f4ae2/wordlists/"
)
DOWNLOADS = {
    "enable2k": "f1e9b50e535a31d0d8451f7b373bb7966637d225e256a7c485983a0c7545fcd3",
    "yawl": "4fde5f295651c49e27654d731cdcb34783556f3ebb164a81ef2e5913693c5c61",
}

MAX_BYTES = 256_000_000
LINE_LAYOUTS = ("first", "all", "whole")

WordlistName = str | os.PathLike[str]


class MissingWordlistError(BoggleError):
    pass


@dataclass(frozen=True)
class Reading:
    """How to read a file. None leaves a matter to the file, which is refused if it is unclear."""

    encoding: str | None = None
    lines: str | None = None  # which words of a line count: one of LINE_LAYOUTS
    title: bool | None = None  # whether the first line is a title
    keep_case: bool = False  # whether capitals are part of a word's spelling

    def __post_init__(self) -> None:
        if self.lines not in (None, *LINE_LAYOUTS):
            raise BoggleError(f"lines must be one of {', '.join(LINE_LAYOUTS)}")


@dataclass(frozen=True)
class Source:
    """A word list's file, as it was at one moment."""

    name: str
    path: Path
    data: bytes
    reading: Reading

    @classmethod
    def find(cls, wordlist: WordlistName, reading: Reading | None = None) -> "Source":
        path = locate(wordlist)
        if path.parent == BUNDLE / "wordlists":
            reading = Reading(lines="whole", title=False, keep_case=True)
        with path.open("rb") as file:
            data = b"" if path.stat().st_size > MAX_BYTES else file.read(MAX_BYTES + 1)
        check_size(path, max(len(data), path.stat().st_size))
        return cls(name_of(wordlist), path, data, reading or Reading())

    @property
    def key(self) -> str:
        return digest_of(sha256(self.data), asdict(self.reading))


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise BoggleError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for a word list")


def name_of(wordlist: WordlistName) -> str:
    return Path(Path(wordlist).name.removesuffix(".gz")).stem


def cache_folder() -> Path:
    if folder := os.environ.get("BOGGLE_CACHE"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_cache_path("boggle")


def known_names() -> list[str]:
    return list(dict.fromkeys([*BUNDLED, *sorted(_own_lists()), *DOWNLOADS]))


def locate(wordlist: WordlistName) -> Path:
    """Names come before files, so `./scowl` is the way to a file that is called like a list."""
    name = os.fspath(wordlist)
    if isinstance(wordlist, str):
        if own := _own_lists().get(name):
            return own
        if name in BUNDLED:
            return BUNDLE / "wordlists" / BUNDLED[name]
        if name in DOWNLOADS:
            return _download(name)
    path = user_path(name)
    if path.is_dir():
        raise BoggleError(f"{name!r} is a folder, not a word list")
    if not path.exists():
        raise MissingWordlistError(
            f"no word list {name!r}: give a file, or one of {', '.join(known_names())}, "
            "or put NAME.txt in the folder that BOGGLE_WORDLISTS names"
        )
    return path


def _own_lists() -> dict[str, Path]:
    folder = os.environ.get("BOGGLE_WORDLISTS")
    return {path.stem: path for path in Path(folder).glob("*.txt")} if folder else {}


def _download(name: str) -> Path:
    url, path = f"{DOWNLOAD_FOLDER}{name}.txt", cache_folder() / "downloads" / f"{name}.txt"
    if path.exists() and sha256(path.read_bytes()) == DOWNLOADS[name]:
        return path
    import pooch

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
