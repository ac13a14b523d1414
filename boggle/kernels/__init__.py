"""Loads the build of the compiled kernels that suits this processor."""

import os
from functools import cache
from importlib import import_module
from typing import Any

from boggle.errors import BoggleError
from boggle.game.grid import Size
from boggle.game.scoring import Scoring

BUILDS = ("portable", "avx2", "avx512")


def supported_builds() -> tuple[str, ...]:
    """The builds that run here, slowest first."""
    return BUILDS[: import_module("boggle._portable").supported_level() + 1]


def default_build() -> str:
    return os.environ.get("BOGGLE_KERNELS") or supported_builds()[-1]


@cache
def load(build: str | None = None) -> Any:
    supported, build = supported_builds(), build or default_build()
    if build not in supported:
        raise BoggleError(f"no {build!r} kernels here; this processor runs {', '.join(supported)}")
    return import_module(f"boggle._{build}")


def scorer(trie: Any, size: Size, scoring: Scoring) -> Any:
    """The fastest scoring kernel for a size. Each thread needs its own."""
    kind = load().Scorer if size.cells <= load().SCORER_CELLS else load().Finder
    return kind(trie, size.neighbors, scoring.points)


def finder(trie: Any, size: Size, scoring: Scoring) -> Any:
    return load().Finder(trie, size.neighbors, scoring.points)
