"""One self-contained HTML page about a finished proof."""

import json
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pygal
from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from pygal.style import Style

from boggle.game.alphabet import ENGLISH, Alphabet
from boggle.game.board import Board
from boggle.play.dice import Dice
from boggle.proof.check import certificate as certificates
from boggle.proof.folder.paths import Files
from boggle.proof.folder.sealed import read_sealed
from boggle.proof.proof import Proof
from boggle.reference import ReferenceSolver
from boggle.system.storage import write_whole
from boggle.system.text import duration
from boggle.words.catalogue import bundled_language
from boggle.words.lexicon import summary, words_in

BOARDS_SHOWN, WORDS_SHOWN, CLASSES_SHOWN, POINTS_PLOTTED = 12, 6, 10, 200
STYLE = Style(
    background="transparent",
    plot_background="transparent",
    colors=("#1f6f8b",),
    font_family="sans-serif",
    label_font_size=13,
    major_label_font_size=13,
    title_font_size=14,
)


def write_report(proof: Proof, files: Files) -> None:
    certificate, partition = json.loads(files.certificate.read_bytes()), proof.settings.partition
    records = proof.ledger.finished(certificate["threshold"])
    names = sorted(records, key=lambda name: -records[name].seconds)
    heaviest = partition.board_classes(partition.classes(names[:CLASSES_SHOWN]))
    climb, boards = json.loads(read_sealed(files.climb)), certificates.boards_of(certificate)
    ranks = np.unique(np.linspace(0, len(names) - 1, POINTS_PLOTTED).astype(int)).tolist()
    costs = [(rank + 1, records[names[rank]].seconds) for rank in ranks]
    histories = [[(scored / 1000, best) for scored, best in run] for run in climb["histories"]]
    dice = _dice_for(proof)
    templates = Environment(loader=PackageLoader(__package__, ""), autoescape=True)
    page = templates.get_template("report.html").render(
        claim=certificates.statement(certificate),
        certificate=certificate,
        boards=_drawn(proof, read_sealed(files.words), boards, dice),
        listed=len(boards),
        dice=dice,
        words=summary(certificate["wordlist"]["name"], json.loads(read_sealed(files.counts))),
        letters=len(partition.letters),
        cells=partition.size.cells,
        time=duration(sum(record.seconds for record in records.values())),
        heaviest=[
            (board_class.grid(), records[name].seconds)
            for name, board_class in zip(names, heaviest, strict=False)
        ],
        climb=climb,
        climb_plot=_plot(
            "The climb's progress", histories, "thousands of boards tried", "best score"
        ),
        cost_plot=_plot("Time for each class", [costs], "classes, slowest first", "seconds"),
    )
    write_whole(files.report, page)


def _plot(title: str, lines: list[Any], x_title: str, y_title: str) -> Markup:
    """As narrow as a phone, so that its text is never shrunk."""
    chart = pygal.XY(
        title=title,
        x_title=x_title,
        y_title=y_title,
        width=360,
        height=270,
        margin=8,
        style=STYLE,
        show_legend=False,
        show_dots=max(map(len, lines)) < 30,
        stroke_style={"width": 2},
        min_scale=2,
        max_scale=5,
        truncate_label=-1,
        js=[],
    )
    for line in lines:
        chart.add("", line)
    return Markup(chart.render(is_unicode=True, disable_xml_declaration=True))


def _dice_for(proof: Proof) -> Dice | None:
    """There are dice only for the tiles a to z with Qu."""
    settings = proof.settings
    if settings.partition.alphabet != ENGLISH:
        return None
    language = settings.reading.alphabet or bundled_language(Path(settings.wordlist))
    return Dice.usual(settings.size, Alphabet.parse(language))


def _drawn(
    proof: Proof, text: bytes, boards: dict[str, int], dice: Dice | None
) -> list[dict[str, Any]]:
    size, alphabet = proof.settings.size, proof.subject.alphabet
    solver = ReferenceSolver(words_in(text, alphabet), proof.subject.steps, alphabet.qu)
    drawn = []
    for letters, score in islice(boards.items(), BOARDS_SHOWN):
        words = sorted(solver.words_on(letters, size.columns), key=lambda w: (-len(w), w))
        board = Board.of(letters, size, alphabet)
        drawn.append(
            {
                "board": letters,
                "score": score,
                "rows": board.rows,
                "words": len(words),
                "longest": words[:WORDS_SHOWN],
                "odds": float(dice.odds(board) * len(board.images())) if dice else None,
            }
        )
    return drawn
