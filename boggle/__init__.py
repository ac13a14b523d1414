"""Solve Boggle boards, find the best one, and prove that none is better. See docs/api.md."""

# Each name is imported on first use, so that solving a board does not load the workflow.
lazy from importlib.metadata import version as _version

lazy from boggle.errors import BoggleError
lazy from boggle.game.batch import canonicalize_all
lazy from boggle.game.board import Board, canonicalize
lazy from boggle.game.grid import Size
lazy from boggle.play.dice import Dice
lazy from boggle.play.shaking import Roll, Statistics, shake, statistics
lazy from boggle.play.solver import Solution, Solver, Word, trace
lazy from boggle.proof.check.certificate import Certificate
lazy from boggle.proof.check.verification import verify
lazy from boggle.proof.ledger.pooling import merge, withdraw
lazy from boggle.proof.schedule.estimate import Estimate, estimate
lazy from boggle.proof.schedule.launch import prove
lazy from boggle.proof.schedule.status import Status, status
lazy from boggle.search.bounds import ClassSolver
lazy from boggle.search.climbing import Run, climb
lazy from boggle.words.catalogue import Reading

__all__ = [
    "Board",
    "BoggleError",
    "Certificate",
    "ClassSolver",
    "Dice",
    "Estimate",
    "Reading",
    "Roll",
    "Run",
    "Size",
    "Solution",
    "Solver",
    "Statistics",
    "Status",
    "Word",
    "canonicalize",
    "canonicalize_all",
    "climb",
    "estimate",
    "merge",
    "prove",
    "shake",
    "statistics",
    "status",
    "trace",
    "verify",
    "withdraw",
]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> str:
    if name != "__version__":
        raise AttributeError(f"module 'boggle' has no attribute {name!r}")
    return _version("boggle")
