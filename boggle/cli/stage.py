"""Run one stage of the proof in a folder, with the settings that the workflow saved there."""

from argparse import ArgumentParser, Namespace

from boggle.cli import options
from boggle.errors import BoggleError
from boggle.proof import stages
from boggle.proof.folder import Proof

NAMES = ("normalize", "trie", "seed", "partition", "bound", "verify", "report")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("stage", choices=NAMES)
    parser.add_argument("folder")
    parser.add_argument("--shard", type=options.whole(0), help="for bound")
    options.add_cores(parser)


def run(args: Namespace) -> None:
    proof = Proof.open(args.folder)
    if args.stage == "bound":
        if args.shard is None:
            raise BoggleError("bound needs --shard")
        stages.bound(proof, args.shard)
    elif args.stage == "seed":
        stages.seed(proof, args.cores)
    else:
        getattr(stages, args.stage)(proof)
