from dataclasses import replace

import numpy as np

from boggle import Solver, estimate
from boggle.game.grid import Size
from boggle.game.scoring import Scoring
from boggle.proof.claim.partition import Partition
from boggle.proof.proof import Proof
from boggle.proof.schedule.cost import CostModel
from boggle.proof.schedule.estimate import _Sampling
from boggle.search.engine import Result, Task
from boggle.search.families import Families
from boggle.search.views import views_of


def test_the_estimators_weights_are_unbiased(finished, monkeypatch):
    """Every stretch of work takes one tick of a fake clock, so the true total is known."""
    ticks = iter(range(10**9))
    monkeypatch.setattr("time.process_time", lambda: next(ticks))
    monkeypatch.setattr("boggle.proof.schedule.estimate.MOST_DRAWS", 20)
    monkeypatch.setattr("boggle.proof.schedule.estimate.FAMILY_SECONDS", 0)
    words = Proof.open(finished[0]).settings.wordlist
    found = estimate(size="3x3", wordlist=words, min_score=5000, budget=1000)
    assert found.draws == 20
    assert found.cpu_hours_low < found.cpu_hours < found.cpu_hours_high
    assert np.isclose(found.cpu_hours * 3600, 1 + 26 + 26, rtol=0.25)


def test_parts_that_were_handed_back_do_not_crowd_out_the_heavy_ones():
    size, trie = Size.parse("4x4"), Solver().lexicon.trie
    partition = Partition.of(size, None)

    def fixed(rows):
        return partition.whole.with_fixed(
            {cell: ord(letter) - ord("a") for cell, letter in enumerate(rows) if letter != "."}
        )

    centre = fixed(".....at..in.....")
    whole = Task(centre, views_of(centre)[0], (), Result(centre))
    heavy = [replace(whole, part=fixed(f".{x}...at..in....."), pivots=(1,)) for x in "eilnrs"]
    handed_back = [replace(whole, part=fixed(f"{x}erslatgsine....")) for x in "bcdmpt"]
    model = CostModel(trie, size, Scoring.of(), 3500)
    sampling = _Sampling(partition, Families(trie), model, np.random.default_rng(0))

    samples = [sampling._thinned_parts(heavy + handed_back) for _ in range(200)]
    assert all(sum(bool(task.pivots) for task in sample) >= 2 for sample in samples)
    counts = [sum(task.stands_for for task in sample) for sample in samples]
    assert np.isclose(np.mean(counts), 12, rtol=0.1)
