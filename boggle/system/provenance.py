"""Which code runs, and on what. The build runs this file to stamp a wheel with its commit."""

import platform
import re
import subprocess
from contextlib import suppress
from pathlib import Path

TOP = Path(__file__).parents[2]
STAMP = Path(__file__).with_name("commit.txt")


def commit() -> str:
    """Twelve digits, and a + if the code has been changed since."""
    if STAMP.exists():
        return STAMP.read_text().strip()
    with suppress(OSError, subprocess.CalledProcessError):
        if (TOP / ".git").exists():
            changed = _git("status", "--porcelain", "--", "boggle", "ext")
            return _git("rev-parse", "HEAD")[:12] + "+" * bool(changed)
    return "unknown"


def processor() -> str:
    with suppress(OSError):
        if model := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return " ".join(model[1].split())
    return platform.machine()


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", "-C", str(TOP), *arguments]
    return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)


if __name__ == "__main__":
    print(commit())
