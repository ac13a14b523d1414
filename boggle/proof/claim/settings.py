"""What a proof is about, and how it is run: a checked form of config.yaml."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

lazy import jsonschema
lazy import yaml

from boggle.errors import BoggleError
from boggle.game.alphabet import ENGLISH, PRESETS, Alphabet
from boggle.game.grid import Size
from boggle.game.scoring import GAMES, TABLES, Scoring
from boggle.proof.claim.partition import Partition
from boggle.system.storage import BUNDLE, digest_of, user_path
from boggle.words.catalogue import READING_KEYS, Reading, name_of, yes_or_no

type Config = Mapping[str, Any]


@dataclass(frozen=True)
class Settings:
    size: Size
    wordlist: str
    reading: Reading
    min_score: int | None
    top: int | None
    scoring: Scoring
    shards: int
    only: tuple[int, ...] | None
    memory_mb: int
    seed: int
    partition: Partition
    fresh: bool
    out: Path

    @classmethod
    def of(cls, config: Config) -> Settings:
        """Takes a configuration that `complete` has checked."""
        size = Size.parse(config["size"])
        if config["min_score"] and config["top"]:
            raise BoggleError("give min_score or top, not both")
        alphabet = Alphabet.parse(config["alphabet"])
        partition = Partition.of(size, config["buckets"], alphabet, config["without"])
        scoring = Scoring.of(table=config["scoring"], min_length=config["min_length"])
        shards = config["shards"] or {16: 500, 12: 6}.get(size.cells, 2)
        wordlist = str(config["wordlist"])
        out = config["out"] or Path("results", _name(config, partition, scoring))
        return cls(
            size=size,
            wordlist=wordlist,
            reading=Reading(**{key: config[key] for key in READING_KEYS}),
            min_score=config["min_score"],
            top=config["top"],
            scoring=scoring,
            shards=shards,
            only=None if config["only"] is None else _selection(str(config["only"]), shards),
            memory_mb=config["memory_mb"],
            seed=config["seed"],
            partition=partition,
            fresh=bool(yes_or_no("fresh", config["fresh"])),
            out=user_path(str(out)),
        )

    def check_sides(self, longest: int, purpose: str) -> None:
        if not {self.size.rows, self.size.columns} <= set(range(2, longest + 1)):
            raise BoggleError(
                f"sizes from 2x2 to {longest}x{longest} can be {purpose}; {self.size} is not one"
            )


def read_config(path: Path) -> dict[str, Any]:
    try:
        config = yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise BoggleError(f"{path} is not YAML: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict):
        raise BoggleError(f"{path} must hold keys and values, as config.yaml does")
    return config


def complete(overrides: Config) -> dict[str, Any]:
    """config.yaml with `overrides` laid over it, checked against the schema."""
    defaults, schema = _defaults_and_schema()
    config, overrides = dict(defaults), dict(overrides)
    if game := overrides.pop("game", None):
        Scoring.of(game)
        config["scoring"], config["min_length"] = GAMES[game]
    # `snakemake --config key=null` passes the word on as text.
    config |= {key: None if value == "null" else value for key, value in overrides.items()}
    for error in jsonschema.Draft202012Validator(schema).iter_errors(config):
        raise BoggleError(f"{'.'.join(map(str, error.path)) or 'configuration'}: {error.message}")
    # The schema counts 500.0 as an integer.
    return {key: int(value) if type(value) is float else value for key, value in config.items()}


@cache
def _defaults_and_schema() -> tuple[Config, Config]:
    schema = Path(__file__).with_name("config.schema.yaml")
    return read_config(BUNDLE / "config.yaml"), read_config(schema)


def _name(config: Config, partition: Partition, scoring: Scoring) -> str:
    tables = (t for t in TABLES if Scoring.of(table=t, min_length=scoring.min_length) == scoring)
    table = next(tables, f"table{digest_of(scoring.steps)[:6]}")
    name, alphabet = name_of(str(config["wordlist"])), partition.alphabet
    tiles = alphabet.name if alphabet.name in PRESETS else f"tiles{digest_of(str(alphabet))[:6]}"
    parts = [
        re.sub(r"[^\w.-]", "_", name),
        str(partition.size),
        tiles if alphabet != ENGLISH and tiles != name else "",
        f"without-{partition.without}" if partition.without else "",
        table if table != "standard" else "",
        f"length{scoring.min_length}" if scoring.min_length != 3 else "",
        *(f"{key[:3]}{config[key]}" for key in ("min_score", "top") if config[key]),
    ]
    return "-".join(filter(None, parts))


def _selection(text: str, shards: int) -> tuple[int, ...]:
    chosen: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})(?:-(\d{1,9}))?\s*", part)
        if not match:
            raise BoggleError(f"{text!r} is not a choice of shards such as 17,40-49")
        first, last = int(match[1]), int(match[2] or match[1])
        if not first <= last < shards:
            raise BoggleError(f"no shard {part.strip()}: this proof has shards 0 to {shards - 1}")
        chosen.update(range(first, last + 1))
    return tuple(sorted(chosen))


def selection_text(numbers: Iterable[int]) -> str:
    """Rising numbers in the form that the key `only` takes."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ",".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
