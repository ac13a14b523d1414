"""Solve Boggle boards, find the best one, and prove that none is better. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Each name is imported on first use, so that solving a board does not load the workflow.
_HOMES = {
    "Board": "board",
    "BoggleError": "errors",
    "ClassSolver": "bounds",
    "Dice": "dice",
    "Reading": "words.catalogue",
    "Size": "grid",
    "Solution": "solver",
    "Solver": "solver",
    "Word": "solver",
    "canonicalize": "board",
    "canonicalize_all": "batch",
    "climb": "climbing",
    "estimate": "proof.estimate",
    "prove": "proof.launch",
    "shake": "shaking",
    "statistics": "shaking",
    "status": "proof.status",
    "trace": "solver",
    "verify": "proof.verification",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from boggle.batch import canonicalize_all as canonicalize_all
    from boggle.board import Board as Board
    from boggle.board import canonicalize as canonicalize
    from boggle.bounds import ClassSolver as ClassSolver
    from boggle.climbing import climb as climb
    from boggle.dice import Dice as Dice
    from boggle.errors import BoggleError as BoggleError
    from boggle.grid import Size as Size
    from boggle.proof.estimate import estimate as estimate
    from boggle.proof.launch import prove as prove
    from boggle.proof.status import status as status
    from boggle.proof.verification import verify as verify
    from boggle.shaking import shake as shake
    from boggle.shaking import statistics as statistics
    from boggle.solver import Solution as Solution
    from boggle.solver import Solver as Solver
    from boggle.solver import Word as Word
    from boggle.solver import trace as trace
    from boggle.words.catalogue import Reading as Reading


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'boggle' has no attribute {name!r}")
    return getattr(import_module(f"boggle.{_HOMES[name]}"), name)
