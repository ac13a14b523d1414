"""Options that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boggle.errors import BoggleError
from boggle.game.alphabet import PRESETS
from boggle.game.scoring import GAMES
from boggle.play.solver import Solver
from boggle.words.catalogue import DEFAULT, LANGUAGES, LINE_LAYOUTS, READING_KEYS, Reading
lazy from boggle.proof.claim.settings import read_config


def whole(least: int, most: int = 10**12) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 40 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return int(text)

    return convert


def add_size(
    parser: ArgumentParser, meaning: str = "where the count of cells does not settle it"
) -> None:
    parser.add_argument("--size", metavar="ROWSxCOLUMNS", help=meaning)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole(0, 2**64), help="for a repeatable result")


def add_cores(parser: ArgumentParser) -> None:
    parser.add_argument("--cores", type=whole(1, 4096), help="default: all")


def add_memory(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--memory-mb", "--memory", type=whole(200), metavar="MB", help="for each job; default: 2000"
    )


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", help="of files that are not UTF-8 and have no byte-order mark"
    )


def add_alphabet(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--alphabet", help=f"{', '.join(PRESETS)}, or spelt out, such as 'a-z åäö, qu'"
    )


def add_class(parser: ArgumentParser, without_one: str | None = None) -> None:
    meaning = "letters for each cell; . is any" + (
        f"; default: {without_one}" if without_one else ""
    )
    parser.add_argument("groups", nargs="*" if without_one else "+", metavar="CLASS", help=meaning)
    add_size(parser)


def add_top(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--top", type=whole(1, 100_000), metavar="N", help="the best N boards, with any that tie"
    )


def add_without(parser: ArgumentParser) -> None:
    parser.add_argument("--without", metavar="LETTERS", help="only boards with none of these")


def add_demands(parser: ArgumentParser) -> None:
    add_without(parser)
    parser.add_argument(
        "--holding", action="append", metavar="WORD", help="only boards with this word; repeatable"
    )
    parser.add_argument("--dice", metavar="NAME", help="only boards that these dice can show")


def add_list(parser: ArgumentParser, meaning: str = f"default: {DEFAULT}") -> None:
    group = parser.add_argument_group("the word list")
    group.add_argument(
        "--wordlist",
        "--dict",
        action="append",
        dest="wordlists",
        metavar="LIST",
        help=f"a name or a file; {meaning}",
    )
    group.add_argument(
        "--lang", action="append", dest="wordlists", type=_language, metavar="en|de",
        help="the bundled list of a language",
    )  # fmt: skip
    add_encoding(parser)
    group.add_argument("--lines", choices=LINE_LAYOUTS, help="which words of a list's line count")
    group.add_argument("--title", choices=("yes", "no"), help="whether its first line is a title")
    group.add_argument("--column", help="of a table or of JSON objects, by name or number")
    group.add_argument("--names", choices=("yes", "no"), help="whether entries with capitals score")
    group.add_argument(
        "--allow-loss", action="store_true", default=None, help="even if over 2%% cannot be played"
    )
    add_alphabet(parser)


def add_words(parser: ArgumentParser) -> None:
    add_list(parser)
    group = parser.add_argument_group("scoring")
    group.add_argument("--game", "--rules", choices=GAMES, help="default: boggle")
    group.add_argument("--min", "--min-length", type=whole(1, 63), help="the shortest word")
    group.add_argument("--scoring", help="standard, words, super, or a table such as 3:1,5:2")


def reading(args: Namespace) -> Reading:
    return Reading(**{key: getattr(args, key) for key in READING_KEYS})


def solvers(args: Namespace) -> list[Solver]:
    game = args.game or "boggle"
    return [
        Solver(wordlist, game, min_length=args.min, scoring=args.scoring, reading=reading(args))
        for wordlist in dict.fromkeys(args.wordlists or [DEFAULT])
    ]


def solver(args: Namespace) -> Solver:
    one_wordlist(args)
    return solvers(args)[0]


def add_proof(parser: ArgumentParser) -> None:
    add_size(parser, "default: 3x3")
    parser.add_argument("--min-score", type=whole(1), help="default: the best that a climb finds")
    add_top(parser)
    add_without(parser)
    parser.add_argument("--buckets", help="partition by these groups of letters")
    parser.add_argument("--config", metavar="FILE", help="settings, as in config.yaml")
    add_memory(parser)
    add_seed(parser)
    add_words(parser)


def proof_config(args: Namespace, **more: Any) -> dict[str, Any]:
    keys = (
        "size",
        "min_score",
        "buckets",
        "memory_mb",
        "seed",
        "scoring",
        "game",
        "top",
        "without",
    )
    given = {key: getattr(args, key) for key in keys} | {"min_length": args.min} | more
    from_file = read_config(Path(args.config)) if args.config else {}
    return from_file | list_config(args, **given)


def list_config(args: Namespace, **more: Any) -> dict[str, Any]:
    """The keys of config.yaml for those options of `add_list`, and of `more`, that were given."""
    given = {key: getattr(args, key) for key in READING_KEYS}
    given |= {"wordlist": one_wordlist(args)} | more
    return {key: value for key, value in given.items() if value is not None}


def time_span(text: str) -> float:
    """In seconds."""
    units = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
    part = r"(\d{1,9}(?:\.\d+)?) *([dhms])(?:ays?|ours?|in(?:utes?)?|ec(?:onds?)?)? *"
    seconds = sum(float(count) * units[unit] for count, unit in re.findall(part, text.lower()))
    if not seconds or not re.fullmatch(f"(?:{part})+", text.lower()):
        raise ArgumentTypeError(f"{text!r} is not a time such as 8h, 90m or 1h30m")
    return seconds


def one_wordlist(args: Namespace) -> str | None:
    if len(set(args.wordlists or [])) > 1:
        raise BoggleError("this command takes one word list")
    return args.wordlists[0] if args.wordlists else None


def _language(code: str) -> str:
    if code.lower() not in LANGUAGES:
        raise ArgumentTypeError(f"choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[code.lower()]
