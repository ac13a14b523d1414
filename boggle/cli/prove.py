"""Find the best board, and prove that none is better. The same command resumes a run."""

import shlex
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from tqdm import tqdm

from boggle.cli import options
from boggle.game.scoring import ranked_lines
from boggle.proof.check import certificate as certificates
from boggle.proof.schedule.launch import Launch
from boggle.proof.schedule.status import Status
from boggle.proof.schedule.workflow import reuse_note, word_notes
from boggle.system.signals import interrupt_once
from boggle.system.text import duration

LONG_RUN_SECONDS = 3600


def configure(parser: ArgumentParser) -> None:
    options.add_proof(parser)
    options.add_cores(parser)
    parser.add_argument(
        "--out",
        metavar="DIR",
        help="default: a folder under results/; without --size, goes on with the proof in DIR",
    )
    parser.add_argument(
        "--for", dest="seconds", type=options.time_span, metavar="8h", help="stop after this long"
    )
    parser.add_argument(
        "--fresh", action="store_true", default=None, help="bound even the finished classes"
    )
    parser.add_argument("--shards", metavar="17,40-49", help="run just these shards")
    parser.add_argument("--shard-count", type=options.whole(1), help="default: by size")
    parser.add_argument("--profile", help="local, slurm, generic, sge, lsf, or a folder")
    parser.add_argument("--dry-run", "-n", action="store_true", help="only list the jobs")
    parser.add_argument(
        "--snakemake", type=_split, default=[], metavar="OPTIONS", help="more for Snakemake"
    )


def run(args: Namespace) -> None:
    config = options.proof_config(
        args, out=args.out, only=args.shards, shards=args.shard_count, fresh=args.fresh
    )
    launch = Launch(config, args.cores, args.profile, args.snakemake)
    if args.dry_run:
        sys.exit(launch.dry_run())
    interrupt_once(signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    notes = [*word_notes(launch.proof), *filter(None, [reuse_note(launch.proof)])]
    with _Bar(launch.cores) as bar:
        certificate = launch.run(bar.show, args.seconds)

    print(*notes, sep="\n", file=sys.stderr)
    out = shlex.quote(str(launch.proof.folder.path))
    if certificate is None:
        print(f"{_progress(launch)} `boggle prove --out {out}` goes on.", file=sys.stderr)
        return
    print(ranked_lines(certificates.boards_of(certificate)), end="", flush=True)
    print(certificates.statement(certificate), file=sys.stderr)
    print(f"The boards, the certificate and a report are in {out}", file=sys.stderr)


def _progress(launch: Launch) -> str:
    now = launch.status(whole=True)
    if now.classes_left is None:
        return "Stopped before the bounding began."
    return (
        f"Not proven yet: the ledger has {now.classes_done:,} of the classes, about "
        f"{now.share_done:.1%} of the work, and lacks {now.classes_left:,}."
    )


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise ArgumentTypeError(f"{text!r}: {str(error).lower()}") from None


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
