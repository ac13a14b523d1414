"""Working files with a checksum beside them, which also ties each to its folder and name."""

import io
from collections.abc import Callable
from pathlib import Path

from boggle.errors import BoggleError
from boggle.system.storage import digest_of, sha256, write_whole


def write_sealed(path: Path, data: bytes) -> None:
    write_whole(_seal(path), _checksum(path, data))
    write_whole(path, data)


def write_sealed_with(writer: Callable[[io.BytesIO], object], path: Path) -> None:
    buffer = io.BytesIO()
    writer(buffer)
    write_sealed(path, buffer.getvalue())


def read_sealed(path: Path) -> bytes:
    if (data := read_if_whole(path)) is None:
        raise BoggleError(f"{path} is {'damaged' if path.exists() else 'missing'}")
    return data


def read_if_whole(path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
        return data if _seal(path).read_bytes() == _checksum(path, data) else None
    except FileNotFoundError:
        return None


def _seal(path: Path) -> Path:
    return path.with_name(f"{path.name}.checksum")


def _checksum(path: Path, data: bytes) -> bytes:
    return f"{digest_of(path.parent.name, path.name, sha256(data))}\n".encode()
