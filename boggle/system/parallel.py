"""Threads for kernels, which release the GIL."""

import os
from collections.abc import Callable, Iterable, Iterator
lazy from multiprocessing.pool import ThreadPool


def usable_cores() -> int:
    return os.process_cpu_count() or 1


def in_threads[T, R](work: Callable[[T], R], items: Iterable[T], cores: int | None) -> Iterator[R]:
    """Yields results in the order of `items`. Its threads do not hold up an exit on Ctrl-C."""
    with ThreadPool(cores or usable_cores()) as pool:
        yield from pool.imap(work, items)
