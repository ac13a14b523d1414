"""Keeps a run away from files that are not a proof's, and from another run."""

import logging
import os
import re
from pathlib import Path
from typing import IO

from boggle.errors import BoggleError
from boggle.proof.folder.paths import Folder
from boggle.system.locks import Lock, take

# How a proof's files begin. Each also matches what is left of one that was cut short.
OURS = {
    "boards.txt": rb"(\w+: \d+\r?\n)*(\w+:? ?)?\Z",
    "certificate.json": rb'\s*\Z|\{\s+"format": \d+,\s+"proof"',
    "report.html": rb"(?s)\Z|<!doctype html>.{0,300}<title>\dx\d Boggle with ",
}


def check_is_free(folder: Folder) -> None:
    """Raises BoggleError if a run would replace anything of the user's own."""
    has_run = folder.lock.exists() or folder.format_1_settings.exists()
    is_proofs = has_run or folder.description.exists() or folder.certificate.exists()
    foreign = [folder.work] if not has_run and any(folder.work.glob("*")) else []
    for path in filter(Path.exists, (folder.boards, folder.certificate, folder.report)):
        if not (is_proofs and re.match(OURS[path.name], path.read_bytes())):
            foreign.append(path)
    if foreign:
        raise BoggleError(f"{foreign[0]} is no proof's; move it, or choose another folder")


def lock(folder: Folder, path: Path | None = None) -> IO[str]:
    """Claims a folder until the file is closed or the process dies, however it dies."""
    check_is_free(folder)
    folder.work.mkdir(parents=True, exist_ok=True)
    folder.lock.touch()
    (folder.work / ".gitignore").write_text("*\n")
    file = (path or folder.lock).open("a+")
    match take(file):
        case Lock.BUSY:
            file.seek(0)
            with file:
                raise BoggleError(f"another run ({file.read()}) is using {folder.path}")
        case Lock.UNSUPPORTED if path is None:
            logging.getLogger("boggle").warning(
                "The file system of %s has no locks, so start only one run there at a time.",
                folder.path,
            )
    file.truncate(0)
    file.write(f"process {os.getpid()} on {os.uname().nodename}")
    file.flush()
    return file
