"""Turns failures into one line and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from boggle.errors import BoggleError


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
    except MemoryError:
        _fail("out of memory; for a search or a proof, try a lower --memory-mb")
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except BoggleError as error:
        _fail(error)


def _fail(message: object, status: int = 1) -> None:
    print("boggle:", " ".join(str(message).splitlines()), file=sys.stderr)
    sys.exit(status)
