"""Runs the benchmarks: `short` in a minute with the bundled list, `full` in over an hour."""

import json
import os
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pygal

from benchmarks import proofs, questions, solving
from benchmarks.measure import RATIOS
from benchmarks.peer import Peer
from boggle.proof.check.report import STYLE

SHORT = [proofs.builds, solving.scoring, solving.solving, questions.questions]
LONG = [
    solving.long_lists,
    solving.climbing,
    proofs.small,
    proofs.large,
    proofs.games,
    proofs.limits,
]
CHOICES = {"short": SHORT, "full": SHORT + LONG} | {part.__name__: [part] for part in SHORT + LONG}


def plot(path: Path) -> None:
    ratios = sorted(json.loads(RATIOS.read_text()).items(), key=lambda entry: entry[1])
    chart = pygal.HorizontalBar(
        title="Times less CPU than hybrid-boggle",
        style=STYLE,
        css=[*pygal.Config.css.value, "inline:.background{fill:white!important}"],
        width=760,
        height=360,
        show_legend=False,
        js=[],
    )
    chart.x_labels = [f"{what}: {ratio:.3g}" for what, ratio in ratios]
    chart.add("", [round(ratio, 1) for _, ratio in ratios])
    chart.render_to_file(path)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=CHOICES)
    parser.add_argument("--peer", type=Path, help="the folder of a built hybrid-boggle")
    parser.add_argument("--peer-python", default=sys.executable, help="the Python that runs it")
    args = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for part in [*CHOICES[name] for name in args.parts]:
        # A command's peak memory starts at its parent's, so each part gets a fresh process.
        with TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as process:
            peer = args.peer and Peer(args.peer, args.peer_python)
            process.submit(part, Path(scratch), peer).result()
    if RATIOS.exists():
        plot(RATIOS.with_suffix(".svg"))


if __name__ == "__main__":
    main()
