"""Solve Boggle boards, find the best one, and prove that none is better. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Each name is imported on first use, so that solving a board does not load the workflow.
_HOMES = {
    "Board": "game.board",
    "BoggleError": "errors",
    "Certificate": "proof.check.certificate",
    "ClassSolver": "search.bounds",
    "Dice": "play.dice",
    "Estimate": "proof.schedule.estimate",
    "Reading": "words.catalogue",
    "Roll": "play.shaking",
    "Run": "search.climbing",
    "Size": "game.grid",
    "Solution": "play.solver",
    "Solver": "play.solver",
    "Statistics": "play.shaking",
    "Status": "proof.schedule.status",
    "Word": "play.solver",
    "canonicalize": "game.board",
    "canonicalize_all": "game.batch",
    "climb": "search.climbing",
    "estimate": "proof.schedule.estimate",
    "merge": "proof.ledger.pooling",
    "prove": "proof.schedule.launch",
    "shake": "play.shaking",
    "statistics": "play.shaking",
    "status": "proof.schedule.status",
    "trace": "play.solver",
    "verify": "proof.check.verification",
    "withdraw": "proof.ledger.pooling",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from boggle.errors import BoggleError as BoggleError
    from boggle.game.batch import canonicalize_all as canonicalize_all
    from boggle.game.board import Board as Board
    from boggle.game.board import canonicalize as canonicalize
    from boggle.game.grid import Size as Size
    from boggle.play.dice import Dice as Dice
    from boggle.play.shaking import Roll as Roll
    from boggle.play.shaking import Statistics as Statistics
    from boggle.play.shaking import shake as shake
    from boggle.play.shaking import statistics as statistics
    from boggle.play.solver import Solution as Solution
    from boggle.play.solver import Solver as Solver
    from boggle.play.solver import Word as Word
    from boggle.play.solver import trace as trace
    from boggle.proof.check.certificate import Certificate as Certificate
    from boggle.proof.check.verification import verify as verify
    from boggle.proof.ledger.pooling import merge as merge
    from boggle.proof.ledger.pooling import withdraw as withdraw
    from boggle.proof.schedule.estimate import Estimate as Estimate
    from boggle.proof.schedule.estimate import estimate as estimate
    from boggle.proof.schedule.launch import prove as prove
    from boggle.proof.schedule.status import Status as Status
    from boggle.proof.schedule.status import status as status
    from boggle.search.bounds import ClassSolver as ClassSolver
    from boggle.search.climbing import Run as Run
    from boggle.search.climbing import climb as climb
    from boggle.words.catalogue import Reading as Reading


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("boggle")
    if name not in _HOMES:
        raise AttributeError(f"module 'boggle' has no attribute {name!r}")
    return getattr(import_module(f"boggle.{_HOMES[name]}"), name)
