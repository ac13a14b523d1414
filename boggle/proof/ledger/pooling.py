"""Changes to a folder's ledger that no job makes."""

from pathlib import Path

from boggle.errors import BoggleError
from boggle.proof.folder.ownership import lock
from boggle.proof.folder.paths import Folder
from boggle.proof.ledger.ledger import Ledger
from boggle.proof.proof import carry_over, describe, require_description


def merge(out: Path | str, *others: Path | str) -> int:
    """Adds the finished classes of other folders to a proof. Returns how many were new."""
    if not others:
        raise BoggleError("name at least one folder to merge from")
    folder, sources = Folder(out), list(map(Folder, others))
    own = describe(folder)
    description = own or require_description(sources[0])
    pages = []
    for source in sources:
        theirs = Ledger(source, description.subject).pages()
        if not theirs and require_description(source).subject != description.subject:
            raise BoggleError(
                f"{source.path} proves something else: its words, size, points or buckets differ"
            )
        pages += theirs
    with lock(folder):
        carry_over(folder)
        added = Ledger(folder, description.subject).absorb(pages)
        if own is None:
            description.write(folder)
    return added


def withdraw(out: Path | str, maker: str) -> int:
    """Sets aside the records of a commit, a kernel build or a processor. Returns their count."""
    folder = Folder(out)
    ledger = Ledger(folder, require_description(folder).subject)
    with lock(folder):
        carry_over(folder)
        if not (count := ledger.withdraw(maker)):
            raise BoggleError(f"no record in {out} is by {maker!r}; see `boggle status`")
    return count
