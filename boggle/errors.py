"""The errors that users see."""


class BoggleError(ValueError):
    """Bad input or damaged data. The message is one line, fit to show to a user."""


class TooManyPathsError(BoggleError):
    def __init__(self, board: str) -> None:
        shown = board if len(board) <= 40 else f"{board[:37]}..."
        super().__init__(f"{shown} is over the limit of 300 million paths that start a word")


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
