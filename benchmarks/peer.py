"""Times a built copy of hybrid-boggle at commit 4347e80."""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Measured, run
from boggle.words.catalogue import locate

TWO_BUCKETS = "aeiosuy bcdfghjklmnpqrtvwxz"
BUCKETS = f"aeijou bcdfgmpqvwxz hklnrsty, corner:{TWO_BUCKETS}"

# Its long proofs were sampled on one machine, where two of its 4x4 classes took 22.4 s.
YARDSTICK_CLASSES, YARDSTICK_SECONDS = "1171979,629072", 22.4
SAMPLED_HOURS = {"3x4": 5.1, "4x4": 7000}


@dataclass(frozen=True)
class Peer:
    folder: Path
    python: str

    def proof_seconds(self, size: str) -> float:
        """With enable2k: 3x3 is run whole, and the others are scaled to this machine."""
        if size == "3x3":
            return self._break(TWO_BUCKETS, 500, "--size", 33)
        return SAMPLED_HOURS[size] * 3600 * self.yardstick("enable2k", 3500) / YARDSTICK_SECONDS

    def yardstick(self, wordlist: str, threshold: int) -> float:
        options = ["--board_ids", YARDSTICK_CLASSES, "--dictionary", locate(wordlist).absolute()]
        return self._break(BUCKETS, threshold, "--size", 44, *options)

    def scoring_rate(self, boards: Path, size: str) -> float:
        done = self._run("perf", "--size", size.replace("x", ""), "--input_file", boards, 1)
        return float(re.findall(r"([\d.]+) bds/sec", done.output)[-1])

    def climb_seconds(self) -> float:
        return self._run("hillclimb", 1, "--size", 44, "--pool_size", 250, "--random_seed", 1).cpu

    def _break(self, *arguments: object) -> float:
        """Less its start, which it pays just once in a long proof."""
        with TemporaryDirectory() as scratch:
            whole = self._run("break_all", *arguments, "--output_base", f"{scratch}/tasks")
        return whole.cpu - self._run("perf", "--size", 44, 1).cpu

    def _run(self, module: str, *arguments: object) -> Measured:
        return run([self.python, "-m", f"boggle.{module}", *arguments], cwd=self.folder)
