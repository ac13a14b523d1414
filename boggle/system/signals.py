"""Stopping cleanly."""

import signal
from types import FrameType


def interrupt_once(*signals: signal.Signals) -> None:
    """The first of these signals acts as Ctrl-C. Later ones must not cut the clean-up short."""
    heard = []

    def hear(number: int, frame: FrameType | None) -> None:
        heard.append(number)
        if len(heard) == 1:
            raise KeyboardInterrupt

    for number in signals:
        # What nohup ignores stays ignored.
        if (number, signal.getsignal(number)) != (signal.SIGHUP, signal.SIG_IGN):
            signal.signal(number, hear)
