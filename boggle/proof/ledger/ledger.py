"""The ledger of one subject: a folder of pages.

A job appends to an open page of its own. When a run ends, its open pages are gathered into a
closed one, which is named after its contents and never changes. So no two clones ever write
different things to one file, and git can always merge them.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boggle.errors import BoggleError
from boggle.proof.claim.claim import Subject
from boggle.proof.folder.paths import Folder
from boggle.proof.ledger import format1
from boggle.proof.ledger.pages import Heading, Maker, Page, Record, read_page, record_line
from boggle.system.locks import Lock, take
from boggle.system.storage import sha256, write_whole

OPEN = "open-"
PAGE, WITHDRAWN = ".txt", ".withdrawn"


class Ledger:
    def __init__(self, folder: Folder, subject: Subject) -> None:
        self.path = folder.ledgers / subject.key
        self._folder = folder
        self._read: dict[Path, tuple[int, Page]] = {}  # with the size that it had
        self._format_1: list[Page] | None = None

    def pages(self) -> list[Page]:
        """All that count, with any work that the folder still holds in format 1."""
        if self._format_1 is None:
            old = format1.read_pages(self._folder)
            self._format_1 = self._not_withdrawn(p for p in old if self._is_ours(p))
        return [*self._stored(PAGE), *self._format_1]

    def open_pages(self) -> list[Page]:
        """Those that were begun in this folder's runs, and not yet gathered."""
        paths = (self.path / mark.name for mark in self._folder.own_pages.glob(f"*{PAGE}"))
        return list(self._pages_at(paths))

    def finished(self, threshold: int) -> dict[str, Record]:
        """The record of each class that is done at this threshold or a lower one."""
        return finished_in(self.pages(), threshold)

    @contextmanager
    def writing(self, threshold: int) -> Iterator[Callable[[str, Record], None]]:
        """Opens a new page, and gives the function that appends a class to it."""
        heading = Heading(self.path.name, threshold, Maker.here())
        name, salt = f"{OPEN}{os.urandom(6).hex()}{PAGE}", heading.salt
        for folder in (self.path, self._folder.own_pages):
            folder.mkdir(parents=True, exist_ok=True)
        with (self.path / name).open("xb") as file:

            def append(name: str, record: Record) -> None:
                file.write(record_line(salt, name, record))
                file.flush()

            take(file, wait=True)
            (self._folder.own_pages / name).touch()
            file.write(heading.line())
            yield append
            file.flush()
            os.fsync(file.fileno())

    def gather(self) -> None:
        """Closes the pages of this folder's jobs, but for any job that is still at work."""
        paths = [page.path for page in self.open_pages() if page.path and _is_idle(page.path)]
        self.absorb(self._pages_at(paths))
        for path in paths:
            path.unlink()
            (self._folder.own_pages / path.name).unlink()

    def absorb(self, pages: Iterable[Page]) -> int:
        """Adds the records that tell something new, and returns their count.

        Raises BoggleError, having written nothing, if any two records disagree.
        """
        pages = self._not_withdrawn(pages)
        check_agreement([*self.pages(), *pages])
        # An open page is no safe place for a record, since another clone may be gathering it.
        closed = [p for p in self._stored(PAGE) if p.path and not p.path.name.startswith(OPEN)]
        lowest = {name: page.heading.threshold for name, page in _lowest_pages(closed).items()}
        new: dict[Heading, dict[str, Record]] = defaultdict(dict)
        for name, page in _lowest_pages(pages).items():
            if name not in lowest or page.heading.threshold < lowest[name]:
                new[page.heading][name] = page.records[name]
        for heading, records in new.items():
            text = Page(heading, records).text()
            write_whole(self.path / f"{sha256(text)[:12]}{PAGE}", text)
        return sum(map(len, new.values()))

    def withdraw(self, maker: str) -> int:
        """Sets aside all records of a commit, a build or a processor, and returns their count."""
        pages = [page for page in self._stored(PAGE) if page.heading.maker.answers_to(maker)]
        for page in pages:
            if page.path:
                page.path.rename(page.path.with_suffix(WITHDRAWN))
        return sum(len(page.records) for page in pages)

    def _is_ours(self, page: Page) -> bool:
        return page.heading.subject == self.path.name

    def _not_withdrawn(self, pages: Iterable[Page]) -> list[Page]:
        """Keeps a copy of a withdrawn record, as from a merge, from counting again."""
        gone: dict[Heading, list[Page]] = defaultdict(list)
        for page in self._stored(WITHDRAWN):
            gone[page.heading].append(page)

        def without_those(page: Page) -> Page:
            others = gone[page.heading]
            records = page.records.items()
            kept = {n: r for n, r in records if all(p.records.get(n) != r for p in others)}
            return Page(page.heading, kept, page.path)

        return list(map(without_those, pages))

    def _stored(self, suffix: str) -> list[Page]:
        return list(self._pages_at(sorted(self.path.glob(f"*{suffix}"))))

    def _pages_at(self, paths: Iterable[Path]) -> Iterator[Page]:
        """Reads a page again only if it has grown."""
        for path in paths:
            with suppress(FileNotFoundError):
                size = path.stat().st_size
                if path not in self._read or self._read[path][0] != size:
                    self._read[path] = size, read_page(path)
                yield self._read[path][1]


def finished_in(pages: list[Page], threshold: int) -> dict[str, Record]:
    check_agreement(pages)
    serving = (page for page in pages if page.heading.threshold <= threshold)
    return {name: record for page in serving for name, record in page.records.items()}


def check_agreement(pages: list[Page]) -> None:
    """Two records of a class must list the same boards from the higher threshold on."""
    lowest = _lowest_pages(pages)
    for page in pages:
        for name, record in page.records.items():
            other = lowest[name]
            if other is page or other.records[name].boards == record.boards == {}:
                continue
            if other.records[name].from_score(page.heading.threshold) != record.boards:
                sides = (f"{p.path or 'format 1'} ({p.heading.maker})" for p in (other, page))
                raise BoggleError(
                    f"the records of class {name} disagree: {' and '.join(sides)}. "
                    "One is wrong; `boggle withdraw` sets a maker's records aside"
                )


def _lowest_pages(pages: list[Page]) -> dict[str, Page]:
    """For each class, a page that has it at the lowest threshold."""
    falling = sorted(pages, key=lambda page: -page.heading.threshold)
    return {name: page for page in falling for name in page.records}


def _is_idle(path: Path) -> bool:
    with path.open("rb") as file:
        return take(file, shared=True) is not Lock.BUSY
