"""The engine and the workflow."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from benchmarks.measure import BOGGLE, compare, report, run
from benchmarks.peer import Peer
from boggle import Solver, kernels, status
from boggle.search.classes import BoardClass
from boggle.search.engine import Engine

THRESHOLDS = {"3x3": 500, "3x4": 1500, "4x4": 3500}
# The same share of each game's best known 4x4 score.
OTHER_GAMES = [
    ("yawl", "standard", 4383),
    ("sowpods", "standard", 4642),
    ("enable2k", "words", 1118),
]
MIDDLING_CLASS = ". . . . . o n . . u k . . . . ."
LONGER_CLASS = ". . . . . s e . . s e . . . . ."
HEAVIEST_CENTRES = ("aitn", "eeee", "sese")
RANDOM_SHARDS, SHARD_COUNT, MANY_SHARDS = 8, 500, 5000


def options(size: str) -> list[object]:
    return ["--size", size, "--wordlist", "enable2k", "--min-score", THRESHOLDS[size]]


def estimate(*arguments: object) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(run([*BOGGLE, "estimate", "--json", *arguments]).output)
    return found


def builds(scratch: Path, peer: Peer | None) -> None:
    solver, board_class = Solver(), BoardClass.parse(MIDDLING_CLASS)
    fastest = None
    for build in reversed(kernels.supported_builds()):
        engine = Engine(solver.lexicon.trie, board_class.size, solver.scoring, 4000, build=build)
        seconds = min(engine.search(board_class).seconds for _ in range(2))
        fastest = fastest or seconds
        report(
            f"one 4x4 class, {build}", f"{seconds:.1f} s; {seconds / fastest:.2f} times the first"
        )


def small(scratch: Path, peer: Peer | None) -> None:
    for size in ("3x3", "3x4"):
        command = [*BOGGLE, "prove", *options(size), "--cores", 1, "--out", scratch / size]
        whole, idle = run(command), run(command)
        bounding = status(scratch / size).cpu_seconds
        peers = peer.proof_seconds(size) if peer else None
        compare(f"{size} proof, whole workflow", whole.cpu, peers, "s")
        compare(f"{size} proof, bounding", bounding, peers, "s")
        report(f"{size} proof, largest job", f"{whole.megabytes:.0f} MB")
        stages = [["normalize"], ["trie"], ["seed"], ["partition"], ["verify"], ["report"]]
        others = sum(run([*BOGGLE, "stage", *stage, scratch / size]).cpu for stage in stages)
        overhead = whole.cpu - idle.cpu - bounding - others
        report(f"{size} proof, start; other stages", f"{idle.cpu:.1f} s; {others:.1f} s")
        report(f"{size} proof, overhead beyond those", f"{overhead / whole.cpu:.1%}")
    estimated = estimate(*options("3x4"), "--budget", 120)["cpu_hours"] * 3600
    report("3x4 estimate, against the bounding", f"{estimated / bounding:.2f} times")


def large(scratch: Path, peer: Peer | None) -> None:
    found = estimate(*options("4x4"))
    peers = peer.proof_seconds("4x4") / 3600 if peer else None
    compare("4x4 proof, estimated", found["cpu_hours"], peers, "h")
    interval = f"{found['cpu_hours_low']:.1f} to {found['cpu_hours_high']:.1f} h"
    report("4x4 estimate, 95% interval; memory", f"{interval}; {found['memory_mb']} MB")

    prove = [*BOGGLE, "prove", *options("4x4"), "--out", scratch]
    dry = run([*prove, "--shard-count", MANY_SHARDS, "--dry-run"])
    report(f"4x4 dry run of {MANY_SHARDS} shards", f"{dry.wall:.1f} s")
    chosen = random.Random(0).sample(range(SHARD_COUNT), RANDOM_SHARDS)
    run(
        [*prove, "--cores", 1, "--shard-count", SHARD_COUNT, "--shards", ",".join(map(str, chosen))]
    )
    hours = [status(scratch, only=n).cpu_seconds * SHARD_COUNT / 3600 for n in chosen]
    error = stdev(hours) / len(hours) ** 0.5
    report(f"4x4 proof, from {len(hours)} random shards", f"{mean(hours):.1f} h ± {error:.1f}")


def games(scratch: Path, peer: Peer | None) -> None:
    """How the cost of 4x4 grows from enable2k to other games, on the same sample's seed."""

    def hours(wordlist: str, scoring: str, threshold: int) -> float:
        game = ["--wordlist", wordlist, "--scoring", scoring, "--min-score", threshold]
        return float(estimate("--size", "4x4", "--budget", 120, *game)["cpu_hours"])

    ours, peers = hours("enable2k", "standard", 3500), peer and peer.yardstick("enable2k", 3500)
    for wordlist, scoring, threshold in OTHER_GAMES:
        figure = f"{hours(wordlist, scoring, threshold) / ours:.2f} times enable2k"
        if peer and peers and scoring == "standard":
            figure += f"; peer {peer.yardstick(wordlist, threshold) / peers:.2f} times"
        report(f"4x4 estimate, {wordlist}, {scoring}", figure)


def limits(scratch: Path, peer: Peer | None) -> None:
    search = [*BOGGLE, "search", "--wordlist", "sowpods", "--min-score", 4642]
    with ThreadPoolExecutor(2) as pool:
        before = run([*search, LONGER_CLASS]).wall
        together = max(done.wall for done in pool.map(run, [[*search, LONGER_CLASS]] * 2))
        after = run([*search, LONGER_CLASS]).wall
    report("two jobs at once", f"{(before + after) / together:.2f} times as fast")
    for a, b, c, d in map(tuple, HEAVIEST_CENTRES):
        done = run([*search, f". . . . . {a} {b} . . {c} {d} . . . . ."])
        report(f"centre {a}{b}/{c}{d}, sowpods", f"{done.cpu:.0f} s, {done.megabytes:.0f} MB")
