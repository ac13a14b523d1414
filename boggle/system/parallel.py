"""Threads for kernels, which release the GIL."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_threads(work: Callable[[T], R], items: Iterable[T], cores: int | None) -> Iterator[R]:
    """Yields results in the order of `items`. Its threads do not hold up an exit on Ctrl-C."""
    from multiprocessing.pool import ThreadPool

    with ThreadPool(cores or usable_cores()) as pool:
        yield from pool.imap(work, items)
