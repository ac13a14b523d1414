"""A bar for commands that know only what share of their work is done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """Gives a function to tell that share. Only a terminal shows the bar."""
    layout = "{l_bar}{bar}| {elapsed}"
    with tqdm(total=1, bar_format=layout, leave=False, disable=None, delay=0.5) as bar:
        yield lambda share: bar.update(share - bar.n)
