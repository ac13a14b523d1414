"""The errors that users see."""

from numbers import Integral


class BoggleError(ValueError):
    """Bad input or damaged data. The message is one line, fit to show to a user."""


class TooManyPathsError(BoggleError):
    def __str__(self) -> str:
        (board,) = self.args
        shown = board if len(board) <= 40 else f"{board[:37]}..."
        return f"{shown} is over the limit of 300 million paths that start a word"


class TooManyBoardsError(BoggleError):
    pass


class NewerFormatError(BoggleError):
    """A stored file is whole, for all we know, and must be left alone."""


def cause_of(error: BaseException) -> str:
    """One line for the user."""
    match error:
        case MemoryError():
            text = "out of memory; for a search or a proof, try a lower --memory-mb"
        case OSError(filename=str() as name):
            text = f"{name}: {error.strerror}"
        case OSError():
            text = error.strerror or str(error)
        case BoggleError():
            text = str(error)
        case _:
            text = repr(error)
    return " ".join(text.splitlines())


def check_type(what: str, value: object, *kinds: type) -> None:
    """For the arguments of the API, which no parser has looked at."""
    if not isinstance(value, kinds):
        names = " or ".join("None" if kind is type(None) else kind.__name__ for kind in kinds)
        raise BoggleError(f"{what} must be {names}, not {type(value).__name__}")


def check_whole(what: str, value: object, least: int) -> None:
    """Lets None pass, which stands for a default."""
    if value is not None and not (isinstance(value, Integral) and int(value) >= least):
        raise BoggleError(f"{what} must be a whole number from {least} on, not {value!r:.40}")
