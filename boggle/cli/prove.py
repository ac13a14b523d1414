"""Find the best board, and prove that none is better. The same command resumes a run."""

import shlex
import signal
import sys
from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from boggle.cli import options
from boggle.cli.options import duration
from boggle.game.scoring import ranked_lines
from boggle.proof import certificate as certificates
from boggle.proof.launch import Launch
from boggle.proof.status import Status

LONG_RUN_SECONDS = 3600


def configure(parser: ArgumentParser) -> None:
    options.add_proof(parser)
    options.add_cores(parser)
    parser.add_argument("--out", metavar="DIR", help="default: a folder under results/")
    parser.add_argument("--shards", metavar="17,40-49", help="run just these shards")
    parser.add_argument("--shard-count", type=options.whole(1), help="default: by size")
    parser.add_argument("--profile", help="local, slurm, generic, or a Snakemake profile's folder")
    parser.add_argument("--dry-run", "-n", action="store_true", help="only list the jobs")
    parser.add_argument("--snakemake", default="", metavar="OPTIONS", help="more for Snakemake")


def run(args: Namespace) -> None:
    config = options.proof_config(args, out=args.out, only=args.shards, shards=args.shard_count)
    launch = Launch(config, args.cores, args.profile, shlex.split(args.snakemake))
    if args.dry_run:
        sys.exit(launch.dry_run())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _Bar(launch.cores) as bar:
        status = launch.run(bar.show)

    proof = launch.proof
    for note in proof.word_facts["notes"]:
        print(note, file=sys.stderr)
    if proof.settings.only is not None:
        done = f"{len(status.done)} of {proof.settings.shards} shards"
        print(f"Ran {done}, into {proof.plan.parent}. Verification needs all.", file=sys.stderr)
        return
    certificate = certificates.read(proof.out)
    print(ranked_lines(certificates.boards_of(certificate)), end="", flush=True)
    print(certificates.claim(certificate), file=sys.stderr)
    print(f"The boards, the certificate and a report are in {proof.out}", file=sys.stderr)


class _Bar(tqdm):  # type: ignore[misc]
    """Off a terminal it is drawn just once a minute."""

    def __init__(self, cores: int) -> None:
        pause = 0 if sys.stderr.isatty() else 60
        layout = "{percentage:3.0f}%|{bar}| {elapsed}, {desc}"
        super().__init__(
            desc="preparing", total=1, bar_format=layout, leave=False, miniters=0,
            mininterval=pause, delay=0.5,
        )  # fmt: skip
        self._cores = cores
        self._estimated = False

    def show(self, status: Status) -> None:
        if status.cpu_seconds_left is not None:
            left = status.cpu_seconds_left / (len(status.running) or self._cores)
            if left > LONG_RUN_SECONDS and not self._estimated:
                self.write(
                    f"Rough estimate: {status.cpu_seconds_left / 3600:,.1f} CPU-hours, or "
                    f"{duration(left)} on {self._cores} cores. `boggle estimate` measures it.",
                    file=sys.stderr,
                )
            self._estimated |= left > LONG_RUN_SECONDS
            self.set_description_str(f"{duration(left)} left", refresh=False)
        self.update(status.share_done - self.n)
