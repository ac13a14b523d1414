"""One self-contained HTML page about a finished proof."""

import json
from typing import Any

import numpy as np
import pygal
from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from pygal.style import Style

from boggle.game.board import Board
from boggle.proof.check import certificate as certificates
from boggle.proof.folder.paths import Files
from boggle.proof.folder.sealed import read_sealed
from boggle.proof.proof import Proof
from boggle.reference import ReferenceSolver
from boggle.search.classes import BoardClass
from boggle.system.storage import write_whole
from boggle.words.lexicon import words_in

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
    certificate, size = json.loads(files.certificate.read_bytes()), proof.settings.size
    records = proof.ledger.finished(certificate["threshold"])
    names = sorted(records, key=lambda name: -records[name].seconds)
    heaviest = proof.settings.partition.classes(names[:CLASSES_SHOWN]).tolist()
    climb = json.loads(read_sealed(files.climb))
    ranks = np.unique(np.linspace(0, len(names) - 1, POINTS_PLOTTED).astype(int)).tolist()
    costs = [(rank + 1, records[names[rank]].seconds) for rank in ranks]
    templates = Environment(loader=PackageLoader(__package__, ""), autoescape=True)
    page = templates.get_template("report.html").render(
        claim=certificates.statement(certificate),
        certificate=certificate,
        boards=_drawn(proof, read_sealed(files.words), certificate["boards"][:BOARDS_SHOWN]),
        word_counts=json.loads(read_sealed(files.counts)),
        cells=size.cells,
        seconds=sum(record.seconds for record in records.values()),
        heaviest=[
            (BoardClass(size, tuple(letters)), records[name].seconds)
            for name, letters in zip(names, heaviest, strict=False)
        ],
        climb=climb,
        climb_plot=plot(climb["histories"], "boards scored", "best score"),
        cost_plot=plot([costs], "classes, costliest first", "CPU seconds"),
    )
    write_whole(files.report, page)


def plot(lines: list[Any], x_title: str, y_title: str) -> Markup:
    chart = pygal.XY(
        x_title=x_title,
        y_title=y_title,
        width=720,
        height=320,
        style=STYLE,
        show_legend=False,
        show_dots=max(map(len, lines)) < 30,
        stroke_style={"width": 2},
        max_scale=6,
        js=[],
    )
    for line in lines:
        chart.add("", line)
    return Markup(chart.render(is_unicode=True, disable_xml_declaration=True))


def _drawn(proof: Proof, text: bytes, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    size = proof.settings.size
    solver = ReferenceSolver(words_in(text), proof.settings.scoring.steps)
    drawn = []
    for entry in entries:
        words = sorted(solver.words_on(entry["board"], size.columns), key=lambda w: (-len(w), w))
        rows = Board.of(entry["board"], size).rows
        drawn.append(entry | {"rows": rows, "count": len(words), "longest": words[:WORDS_SHOWN]})
    return drawn
