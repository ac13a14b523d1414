"""How far a proof has come."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from boggle.game.scoring import ranked
from boggle.proof.check import certificate as certificates
from boggle.proof.check.certificate import Entry
from boggle.proof.claim.settings import selection_text
from boggle.proof.ledger.ledger import finished_in
from boggle.proof.ledger.pages import Maker
from boggle.proof.proof import Proof
from boggle.proof.schedule.jobs import read_state
from boggle.proof.schedule.plan import Plan

BEST_SHOWN = 10
PRIOR_SECONDS = 10  # the cost model's pace counts as so much measured work


@dataclass(frozen=True)
class Failure:
    shard: int
    cause: str
    log: str


class MakerCount(TypedDict):
    commit: str
    build: str
    processor: str
    classes: int


@dataclass
class Status:
    done: list[int] = field(default_factory=list)
    running: list[int] = field(default_factory=list)
    failed: list[Failure] = field(default_factory=list)
    todo: list[int] = field(default_factory=list)
    shard_count: int = 0
    left: str = ""  # the shards that are not done, as `--shards` takes them
    classes_done: int = 0
    classes_left: int | None = None  # None until the plan is made, as are the times left
    makers: list[MakerCount] = field(default_factory=list)
    best_boards: list[Entry] = field(default_factory=list)
    share_done: float = 0.0  # of the estimated work
    cpu_seconds: float = 0.0
    cpu_seconds_left: float | None = None
    seconds_left: float | None = None  # with as many jobs as are running, or with one
    certified: bool = False


def status(out: Path | str, **config: Any) -> Status:
    """`config` may give another count of `shards`, and the `wordlist` if it is not found."""
    proof = Proof.open(out, **config)
    plan = Plan.stored(proof)
    if plan is None and proof.claim:
        plan = Plan.make(proof.claim, proof.load_words().trie, proof.settings.shards)
    return look(proof, plan)


def look(proof: Proof, plan: Plan | None) -> Status:
    """At the shards that the proof's settings choose."""
    settings = proof.settings
    numbers = list(settings.only or range(settings.shards))
    now = Status(shard_count=settings.shards)
    unfinished = _count_classes(now, proof, plan, numbers) if plan else set(numbers)
    for number in numbers:
        state = read_state(proof.files.state_of(number)) if number in unfinished else None
        if state is None:
            now.done.append(number)
        elif state.phase == "failed":
            now.failed.append(Failure(number, state.cause, str(proof.files.log_of(number))))
        else:
            (now.running if state.phase == "running" else now.todo).append(number)
    now.left = selection_text(sorted(unfinished))
    if now.cpu_seconds_left is not None:
        now.seconds_left = now.cpu_seconds_left / max(len(now.running), 1)
    if plan and len(now.done) == settings.shards:
        now.certified = certificates.certifies(proof.folder, plan.claim)
    return now


def _count_classes(now: Status, proof: Proof, plan: Plan, numbers: list[int]) -> set[int]:
    """Fills in what the ledger tells. Returns the shards that have classes left."""
    threshold = plan.claim.threshold
    pages = proof.ledger.open_pages() if proof.settings.fresh else proof.ledger.pages()
    finished = finished_in(pages, threshold)
    chosen, unfinished = np.isin(plan.shards, numbers), plan.left(finished)
    done, left = chosen & ~unfinished, chosen & unfinished
    records = [finished[plan.names[row]] for row in np.flatnonzero(done).tolist()]
    now.classes_done, now.classes_left = len(records), int(left.sum())

    makers = Counter[Maker]()
    for page in pages:
        makers[page.heading.maker] += len(page.records) * (page.heading.threshold <= threshold)
    now.makers = [
        MakerCount(commit=maker.commit, build=maker.build, processor=maker.processor, classes=count)
        for maker, count in (+makers).most_common()
    ]
    boards = {b: s for r in records if r.boards for b, s in r.from_score(threshold).items()}
    now.best_boards = [{"board": b, "score": s} for b, s in ranked(boards)[:BEST_SHOWN]]

    expected_done, expected_left = (float(plan.seconds[rows].sum()) for rows in (done, left))
    now.share_done = expected_done / (expected_done + expected_left) if expected_left else 1.0
    now.cpu_seconds = sum(record.seconds for record in records)
    pace = (now.cpu_seconds + PRIOR_SECONDS) / (expected_done + PRIOR_SECONDS)
    now.cpu_seconds_left = expected_left * pace
    return set(plan.shards[left].tolist())
