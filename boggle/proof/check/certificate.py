"""What verification leaves behind: the ranked boards and the certificate."""

import json
from typing import NotRequired, TypedDict, cast

from boggle.errors import BoggleError, NewerFormatError
from boggle.game.scoring import TABLES, Scoring, ranked_lines
from boggle.proof.claim.claim import Claim, check_format
from boggle.proof.folder.description import Description
from boggle.proof.folder.paths import Folder
from boggle.system.storage import digest_of, sha256, write_whole

FORMAT = 1


class Entry(TypedDict):
    board: str
    score: int


class Wordlist(TypedDict):
    name: str
    sha256: str
    playable_words: int


class Certificate(TypedDict):
    """docs/formats.md explains each key."""

    format: int
    proof: str
    engine_revision: int
    size: str
    wordlist: Wordlist
    points_from_length: dict[str, int]
    threshold: int
    classes: int
    boards_covered: str
    best_score: int | None
    boards: list[Entry]
    alphabet: NotRequired[str]
    without: NotRequired[str]
    example_of_best: NotRequired[list[Entry]]


def boards_of(certificate: Certificate) -> dict[str, int]:
    """Those that it lists, or else its example of the best."""
    entries = certificate["boards"] or certificate.get("example_of_best", [])
    return {entry["board"]: entry["score"] for entry in entries}


def text_of(certificate: Certificate) -> str:
    return json.dumps({**certificate, "checksum": digest_of(certificate)}, indent=2) + "\n"


def publish(folder: Folder, certificate: Certificate) -> None:
    """Keeps any other certificate, and its boards, under other names."""
    texts = {
        folder.boards: ranked_lines(boards_of(certificate)).encode(),
        folder.certificate: text_of(certificate).encode(),
    }
    before = {path: path.read_bytes() for path in texts if path.exists()}
    if before == texts:
        return
    if any(before[path] != texts[path] for path in before):
        tag = sha256(b"".join(before.values()))[:8]
        for path, text in before.items():
            write_whole(path.with_stem(f"{path.stem}-{tag}"), text)
    for path, text in texts.items():
        write_whole(path, text)


def read(folder: Folder) -> Certificate:
    """Raises BoggleError unless the certificate is whole, and the boards file matches it."""
    path, boards = folder.certificate, folder.boards
    if not path.exists():
        raise BoggleError(f"{path} is missing; `boggle prove --out {folder.path}` writes it")
    try:
        stated = json.loads(path.read_bytes())
        checksum = stated.pop("checksum")
    except ValueError, KeyError, AttributeError, TypeError:
        raise BoggleError(f"{path} is damaged: it is not a certificate") from None
    check_format(stated, FORMAT, path)
    certificate = cast(Certificate, stated)
    if checksum != digest_of(certificate):
        raise BoggleError(f"{path} is damaged: its checksum is wrong")
    listed = boards.read_text(errors="replace") if boards.exists() else None
    if listed != ranked_lines(boards_of(certificate)):
        raise BoggleError(f"{boards} is missing, or does not match the certificate")
    return certificate


def read_if_whole(folder: Folder) -> Certificate | None:
    """Still raises BoggleError for a later format, which must not be taken for damage."""
    try:
        return read(folder)
    except NewerFormatError:
        raise
    except BoggleError:
        return None


def certifies(folder: Folder, claim: Claim | None) -> bool:
    certificate = read_if_whole(folder)
    return bool(certificate and claim and certificate["proof"] == claim.digest)


def describe(folder: Folder, buckets: str | None = None) -> Description | None:
    """The claim that a folder's certificate states. It does not state its `buckets`."""
    if (certificate := read_if_whole(folder)) is None:
        return None
    steps = {int(length): points for length, points in certificate["points_from_length"].items()}
    shortest = min(steps, default=1)
    named = (name for name in TABLES if Scoring.of(table=name, min_length=shortest).steps == steps)
    threshold, wordlist = certificate["threshold"], certificate["wordlist"]
    config = {
        "size": certificate["size"],
        "wordlist": wordlist["name"],
        "scoring": next(named, steps or {1: 0}),
        "min_length": shortest,
        "min_score": None if threshold == certificate["best_score"] else threshold,
        "buckets": buckets,
        "alphabet": certificate.get("alphabet"),
        "without": certificate.get("without"),
    }
    stated = {key: value for key, value in config.items() if value is not None}
    return Description(stated, wordlist["sha256"], threshold)


def statement(certificate: Certificate) -> str:
    kind, name = f"{certificate['size']} board", certificate["wordlist"]["name"]
    if "without" in certificate:
        kind += f" without {' or '.join(certificate['without'].upper())}"
    if "alphabet" in certificate:
        name += f" and the tiles {certificate['alphabet']}"
    threshold, boards = certificate["threshold"], certificate["boards"]
    for example in certificate.get("example_of_best", []):
        return (
            f"Proven: no {kind} beats {example['board']} ({example['score']} points) "
            f"with {name}. The boards that tie with it are not listed."
        )
    if not boards:
        return f"No {kind} scores {threshold} or more with {name}."
    count = "1 board scores" if len(boards) == 1 else f"{len(boards):,} boards score"
    return (
        f"Proven: no {kind} beats {boards[0]['board']} ({boards[0]['score']} points) "
        f"with {name}. Mirror images and rotations aside, {count} {threshold} or more."
    )
