"""The questions of docs/searching.md, through the command line and the API."""

from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measure import BOGGLE, cpu_seconds, report, run
from benchmarks.peer import Peer
from boggle import ClassSolver, Solver, climb

SEARCHES: list[tuple[str, dict[str, Any]]] = [
    ("3x3", {"top": 100}),
    ("3x3", {"top": 1, "without": "s"}),
    ("3x3", {"top": 1, "dice": "new"}),
    ("3x3", {"top": 1, "holding": "plaster"}),
    ("4x4", {"top": 1, "holding": "responsibilities"}),
]
PUZZLE = ["anna", "birthday", "happy"]


def questions(scratch: Path, peer: Peer | None) -> None:
    solver = Solver()
    for size, asked in SEARCHES:
        options = [f"--{key}={value}" for key, value in asked.items()]
        api = cpu_seconds(partial(ClassSolver(solver, size=size).search, **asked))
        command = run([*BOGGLE, "search", "--size", size, *options]).cpu
        report(f"search {size} {' '.join(options)}", f"{command:.1f} s; API {api:.1f} s")
    api = cpu_seconds(lambda: list(climb(solver, holding=PUZZLE, runs=4, seed=0)))
    command = run([*BOGGLE, "climb", "--seed", 0, *(f"--holding={word}" for word in PUZZLE)]).cpu
    report("climb 4x4, holding three words", f"{command:.1f} s; API {api:.1f} s")
