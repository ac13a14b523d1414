"""Locks that die with their process. They save work; no result depends on them."""

import errno
import fcntl
from enum import Enum, auto
from typing import IO, Any


class Lock(Enum):
    TAKEN = auto()
    BUSY = auto()
    UNSUPPORTED = auto()  # as on Lustre, unless it is mounted with -o flock


def take(file: IO[Any], *, shared: bool = False, wait: bool = False) -> Lock:
    """The lock lasts until the file is closed."""
    kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        fcntl.flock(file, kind if wait else kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return Lock.BUSY
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
            raise
        return Lock.UNSUPPORTED
    return Lock.TAKEN
