"""The errors that users see."""


class BoggleError(ValueError):
    """Bad input or damaged data. The message is one line, fit to show to a user."""


class TooManyPathsError(BoggleError):
    def __init__(self, board: str) -> None:
        shown = board if len(board) <= 40 else f"{board[:37]}..."
        super().__init__(f"{shown} is over the limit of 300 million paths that start a word")
