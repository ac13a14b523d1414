"""Bounds one shard, and reads its results back. `docs/formats.md` describes the files.

Each finished class is appended to the shard's journal at once. The shard's own file appears
when all are there.
"""

import fcntl
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

from boggle.errors import BoggleError
from boggle.proof.folder import FORMAT, Proof, check_format
from boggle.search.classes import BoardClass
from boggle.system.storage import digest_of, write_whole


class DamagedShardError(BoggleError):
    pass


class Record(TypedDict):
    letters: str  # the class
    boards: dict[str, int]
    terms: int
    states: int
    scored: int
    seconds: float


def bound(proof: Proof, number: int, classes: Iterable[str]) -> None:
    classes = list(classes)
    with proof.journal(number).open("ab", buffering=0) as journal:
        # A job that outlived its workflow may still be at work on this shard.
        fcntl.flock(journal, fcntl.LOCK_EX)
        done = read_journal(proof, number)
        journal.write(b"\n")  # ends any line that a crash cut short
        left = [BoardClass.parse(c, proof.settings.size) for c in classes if c not in done]
        for result in proof.engine().search_all(left) if left else ():
            record = done[str(result.board_class)] = Record(
                letters=str(result.board_class),
                boards=dict(sorted(result.boards.items())),
                terms=result.terms,
                states=result.states,
                scored=result.scored,
                seconds=round(result.seconds, 4),
            )
            journal.write(_line(proof, record))
        lines = [_header(proof, number), *(_line(proof, done[text]) for text in classes)]
        write_whole(proof.shard(number), b"".join(lines))


def read_journal(proof: Proof, number: int) -> dict[str, Record]:
    """The sound records, by class."""
    records = (_record(proof, line) for line in _lines(proof.journal(number)))
    return {record["letters"]: record for record in records if record}


def read_shard(proof: Proof, number: int, classes: Iterable[str]) -> list[Record]:
    """Raises BoggleError unless the file holds just these classes, done under this proof."""
    path = proof.shard(number)
    if not path.exists():
        raise BoggleError(f"shard {number} is missing: {path}")
    header, *lines = _lines(path) or [b""]
    stated = _parsed(header)
    check_format(stated, path)
    records = [record for line in lines if (record := _record(proof, line))]
    if stated.get("proof", proof.digest) != proof.digest:
        fault = "belongs to another proof"
    elif header != _header(proof, number):
        fault = "is damaged or another shard's: its first line is wrong"
    elif len(records) < len(lines):
        fault = "is damaged: a line is cut short or its checksum is wrong"
    elif [record["letters"] for record in records] != list(classes):
        fault = "is damaged: it does not hold each class of its plan once"
    else:
        return records
    raise DamagedShardError(f"shard {number} {fault}: {path}")


def reopen(proof: Proof, number: int) -> None:
    """Turns a damaged shard back into a journal, so that its sound lines are not redone."""
    with proof.journal(number).open("ab") as journal:
        journal.write(b"\n" + proof.shard(number).read_bytes())
    proof.shard(number).unlink()


def is_running(proof: Proof, number: int) -> bool:
    try:
        with proof.journal(number).open("rb") as journal:
            fcntl.flock(journal, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except (BlockingIOError, FileNotFoundError) as error:
        return isinstance(error, BlockingIOError)
    return False


def _header(proof: Proof, number: int) -> bytes:
    return _json_line({"format": FORMAT, "proof": proof.digest, "shard": number})


def _line(proof: Proof, record: Any) -> bytes:
    return _json_line(record | {"checksum": digest_of(proof.digest, record)[:16]})


def _record(proof: Proof, line: bytes) -> Record | None:
    record: Any = _parsed(line)
    record.pop("checksum", None)
    return record if line == _line(proof, record) else None


def _json_line(record: dict[str, Any]) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}


def _lines(path: Path) -> list[bytes]:
    try:
        return path.read_bytes().splitlines(keepends=True)
    except FileNotFoundError:
        return []
