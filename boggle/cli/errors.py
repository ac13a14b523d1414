"""Turns failures into one line and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from boggle.errors import BoggleError, cause_of


@contextmanager
def reported() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        _fail("interrupted", 130)
    except (BoggleError, MemoryError, OSError) as error:
        _fail(cause_of(error))


def _fail(cause: str, status: int = 1) -> None:
    print("boggle:", cause, file=sys.stderr)
    sys.exit(status)
