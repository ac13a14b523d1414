"""The compiled kernels of `ext/`, in the build that suits this processor.

They trust their callers, which check all input. `typed.pyi` says what each offers.
"""

import os
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from boggle.errors import BoggleError
from boggle.kernels import limits

if TYPE_CHECKING:
    from boggle.kernels.typed import Kernels

_AVX2 = {"avx2", "bmi", "bmi2", "popcnt", "lzcnt"}
BUILDS = {"portable": set(), "avx2": _AVX2, "avx512": _AVX2 | {"avx512f", "avx512bw", "avx512vl"}}
"""What each build needs of the processor, slowest first."""

_MODULES = {
    "AnagramWalker": "{build}.anagrams",
    "ClassWalker": "{build}.class_walker",
    "Climber": "climb",
    "Demands": "demands",
    "Finder": "{build}.finder",
    "LayeredTree": "{build}.search",
    "PathIndex": "paths",
    "Scorer": "{build}.scorer",
    "Search": "{build}.search",
    "TermWriter": "{build}.terms",
    "TrieBuilder": "trie",
    "canonical_forms": "climb",
    "find_word": "trie",
    "letters_below": "trie",
}


def supported_builds() -> tuple[str, ...]:
    return tuple(build for build, needs in BUILDS.items() if needs <= limits.features())


def default_build() -> str:
    return os.environ.get("BOGGLE_KERNELS") or supported_builds()[-1]


@cache
def load(build: str | None = None) -> Kernels:
    supported, build = supported_builds(), build or default_build()
    if build not in supported:
        raise BoggleError(f"no {build!r} kernels here; this processor runs {', '.join(supported)}")
    return cast("Kernels", _Build(build))


class _Build:
    """Imports each kernel on its first use."""

    def __init__(self, build: str) -> None:
        self._build = build

    def __getattr__(self, name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(name)
        module = import_module(f"{__name__}.{_MODULES[name].format(build=self._build)}")
        setattr(self, name, getattr(module, name))
        return getattr(module, name)
