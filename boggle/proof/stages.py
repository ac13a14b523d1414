"""The stages of a proof. Each reads and writes the files that `Proof` names."""

import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from boggle.errors import BoggleError
from boggle.game import batch
from boggle.proof import certificate as certificates
from boggle.proof import shard as shards
from boggle.proof.folder import Proof, read_sealed, write_sealed
from boggle.system.storage import sha256
from boggle.words.catalogue import Source
from boggle.words.lexicon import build_trie, tiles_in


def normalize(proof: Proof) -> None:
    from boggle.words.normalize import normalize

    words = normalize(_unchanged_source(proof))
    tiles = "".join(f"{word}\n" for word in tiles_in(words.text))
    counts = {"counts": words.counts, "notes": words.notes, "sha256": sha256(tiles.encode())}
    write_sealed(proof.word_counts, json.dumps(counts, indent=2).encode())
    write_sealed(proof.words, words.text)
    for line in [*words.notes, *(f"{what}: {n:,}" for what, n in words.counts.items())]:
        print(line, file=sys.stderr)


def trie(proof: Proof) -> None:
    nodes, _ = build_trie(read_sealed(proof.words))
    _write_with(lambda file: np.save(file, nodes), proof.trie)


def seed(proof: Proof, cores: int) -> None:
    """Keeps the best boards that it meets, as many as a proof may list, for verification."""
    import polars as pl

    from boggle.search.climbing import Climbing
    from boggle.search.engine import MAX_BOARDS

    s = proof.settings
    climbing = Climbing(proof.map_trie(), s.size, s.scoring, keep=MAX_BOARDS + 1)
    runs = list(climbing.runs(8 if s.size.cells > 12 else 4, s.seed, cores))
    best = min(runs, key=lambda run: (-run.score, run.board))
    boards = np.concatenate([run.met for run in runs])
    scores = np.concatenate([run.met_scores for run in runs])
    met = pl.DataFrame({"board": batch.to_bytes(boards), "score": scores})
    met = met.cast({"board": pl.String}).unique("board", maintain_order=True)
    _write_with(met.top_k(MAX_BOARDS + 1, by="score").write_parquet, proof.met)
    climb = {"board": best.board, "score": best.score, "histories": [r.history for r in runs]}
    write_sealed(proof.climb, json.dumps(climb).encode())


def partition(proof: Proof) -> None:
    from boggle.proof.partition import make_plan

    _write_with(make_plan(proof).write_parquet, proof.plan)


def bound(proof: Proof, shard: int) -> None:
    from boggle.proof.partition import read_plan

    if not 0 <= shard < proof.settings.shards:
        raise BoggleError(f"no shard {shard}: this proof has {proof.settings.shards}, from 0")
    shards.bound(proof, shard, read_plan(proof).filter(shard=shard)["class"])


def verify(proof: Proof) -> None:
    from boggle.proof.verification import certify, read_records

    certificates.withdraw(proof)
    _unchanged_source(proof)
    certificate = certify(proof, read_records(proof))
    certificates.write(proof, certificate)
    for shard in range(proof.settings.shards):
        proof.journal(shard).unlink(missing_ok=True)
    print(certificates.claim(certificate), file=sys.stderr)


def report(proof: Proof) -> None:
    from boggle.proof.report import write_report

    write_report(proof)


def _unchanged_source(proof: Proof) -> Source:
    source = Source.find(proof.settings.wordlist, proof.settings.reading)
    if source.key != proof.source_key:
        raise BoggleError(f"{source.path} changed during the run; run the same command again")
    return source


def _write_with(writer: Callable[[io.BytesIO], Any], path: Path) -> None:
    buffer = io.BytesIO()
    writer(buffer)
    write_sealed(path, buffer.getvalue())
