"""The solver, through each of its interfaces."""

import os
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.measure import BOGGLE, compare, cpu_seconds, report, run
from benchmarks.peer import Peer
from boggle import Solver, climb
from boggle.game import batch
from boggle.game.batch import Boards
from boggle.web import create_app

GOOD = {"4x4": "perslatgsineters", "5x5": "sepesdsracietilmanesligdr"}
CLIMB_SEEDS = range(20)
LETTERS = 26


def write_lines(path: Path, rows: Boards) -> Path:
    np.column_stack([rows + ord("a"), np.full(len(rows), ord("\n"), np.uint8)]).tofile(path)
    return path


def scoring(scratch: Path, peer: Peer | None) -> None:
    solver, rng = Solver("enable2k" if peer else "scowl"), np.random.default_rng(0)
    for size, best in GOOD.items():
        uniform = rng.integers(LETTERS, size=(300_000, len(best)), dtype=np.uint8)
        good = batch.to_array([best] * 30_000, len(best))
        for _ in range(2):
            edited = rng.integers(len(best), size=len(good))
            good[np.arange(len(good)), edited] = rng.integers(LETTERS, size=len(good))
        for kind, boards in (("random", uniform), ("good", good)):
            ours = 1e6 * cpu_seconds(partial(solver.score_all, boards)) / len(boards)
            lines = write_lines(scratch / kind, boards)
            peers = 1e6 / peer.scoring_rate(lines, size) if peer else None
            compare(f"score a {kind} {size} board", ours, peers, "µs")

    boards = rng.integers(LETTERS, size=(10**6, 16), dtype=np.uint8)
    command = [*BOGGLE, "score", "--wordlist", solver.lexicon.name]
    lines = write_lines(scratch / "million", boards)
    ratios = [
        run(command, lines).cpu / cpu_seconds(partial(solver.score_all, boards)) for _ in "123"
    ]
    report("boggle score, a million lines", f"{median(ratios):.2f} times the API")
    report(
        "boggle canonicalize, a million lines", f"{run([*BOGGLE, 'canonicalize'], lines).cpu:.2f} s"
    )


def solving(scratch: Path, peer: Peer | None) -> None:
    board, cache = GOOD["4x4"], os.fspath(scratch / "cache")
    for language in ("en", "de"):
        command = [*BOGGLE, "solve", board, "--lang", language]
        first, *later = (run(command, BOGGLE_CACHE=cache).wall for _ in range(10))
        report(
            f"boggle solve, {language}: first use; later", f"{first:.2f} s; {median(later):.3f} s"
        )
    solver, client = Solver(), create_app().test_client()
    for interface, solve in {
        "API": lambda: solver.solve(board),
        "web": lambda: client.get(f"/api/solve?board={board}"),
    }.items():
        seconds = median(cpu_seconds(solve) for _ in range(50))
        report(f"solve the best 4x4 board, {interface}", f"{1000 * seconds:.2f} ms")


def long_lists(scratch: Path, peer: Peer | None) -> None:
    for count in (700_000, 7_000_000):
        words = np.random.default_rng(0).integers(LETTERS, size=(count, 10), dtype=np.uint8)
        command = [*BOGGLE, "solve", GOOD["4x4"], "--dict", write_lines(scratch / "words", words)]
        first, later = (run(command, BOGGLE_CACHE=os.fspath(scratch)) for _ in range(2))
        figure = f"{first.cpu:.1f} s and {first.megabytes:.0f} MB; {later.cpu:.2f} s"
        report(f"{count:,} random words: first use; later", figure)


def climbing(scratch: Path, peer: Peer | None) -> None:
    solver, scores = Solver("enable2k"), list[int]()
    runs = (next(climb(solver, seed=seed)).score for seed in CLIMB_SEEDS)
    seconds = cpu_seconds(lambda: scores.extend(runs)) / len(scores)
    compare("4x4 climb", seconds, peer.climb_seconds() if peer else None, "s")
    report("4x4 climb, seeds that reach 3625", f"{scores.count(3625)} of {len(scores)}")
