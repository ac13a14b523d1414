"""What verification leaves behind: the ranked boards and the certificate."""

import json
from pathlib import Path
from typing import Any

from boggle.errors import BoggleError
from boggle.game.scoring import ranked_lines
from boggle.proof.folder import Proof, check_format
from boggle.system.storage import digest_of, write_whole
from boggle.words.catalogue import name_of

Certificate = dict[str, Any]


def boards_of(certificate: Certificate) -> dict[str, int]:
    return {entry["board"]: entry["score"] for entry in certificate["boards"]}


def write(proof: Proof, certificate: Certificate) -> None:
    write_whole(proof.boards, ranked_lines(boards_of(certificate)))
    write_whole(proof.certificate, _text(certificate))


def read(out: Path) -> Certificate:
    """Raises BoggleError unless the certificate is whole, and the boards file matches it."""
    path, boards = out / "certificate.json", out / "boards.txt"
    if not path.exists():
        raise BoggleError(f"{path} is missing")
    try:
        certificate: Certificate = json.loads(path.read_bytes())
        certificate.pop("checksum")
    except (ValueError, KeyError, AttributeError, TypeError):
        raise BoggleError(f"{path} is damaged: it is not a certificate") from None
    check_format(certificate, path)
    if path.read_bytes() != _text(certificate).encode():
        raise BoggleError(f"{path} is damaged: its checksum is wrong")
    if not boards.exists() or boards.read_bytes() != ranked_lines(boards_of(certificate)).encode():
        raise BoggleError(f"{boards} is missing, or does not match the certificate")
    return certificate


def is_of(proof: Proof) -> bool:
    """Whether the folder's certificate is whole, and was made from this proof's files."""
    try:
        certificate, made_from = read(proof.out), Proof.open(proof.out)
        stated = certificate["proof"], certificate["wordlist"]["name"], made_from.early_files
        return stated == (proof.digest, name_of(proof.settings.wordlist), proof.early_files)
    except BoggleError:
        return False


def withdraw(proof: Proof) -> None:
    for path in (proof.certificate, proof.boards, proof.report):
        path.unlink(missing_ok=True)


def claim(certificate: Certificate) -> str:
    size, name = certificate["size"], certificate["wordlist"]["name"]
    threshold, boards = certificate["threshold"], certificate["boards"]
    if not boards:
        return f"No {size} board scores {threshold} or more with {name}."
    count = "1 board scores" if len(boards) == 1 else f"{len(boards):,} boards score"
    return (
        f"Proven: no {size} board beats {boards[0]['board']} ({boards[0]['score']} points) "
        f"with {name}. Mirror images and rotations aside, {count} {threshold} or more."
    )


def _text(certificate: Certificate) -> str:
    return json.dumps(certificate | {"checksum": digest_of(certificate)}, indent=2) + "\n"
