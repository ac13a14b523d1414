"""The solver as a web page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from boggle.errors import BoggleError
from boggle.game.alphabet import PRESETS, Alphabet
from boggle.game.board import Board, SizeError
from boggle.game.grid import Size
from boggle.play.shaking import GAME_SIZES, shake
from boggle.play.solver import Solver
from boggle.words.catalogue import (
    COMMON,
    DEFAULT,
    MissingWordlistError,
    Reading,
    known_names,
    name_of,
)
from boggle.words.lexicon import Lexicon

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
LIST_LABELS = {
    "scowl": "English (SCOWL)",
    "de": "German",
    "enable2k": "English (ENABLE)",
    "yawl": "English (YAWL)",
}
_POINTS = "score 1 point, 5 letters 2, 6 letters 3, 7 letters 5"
RULES = {
    "boggle": f"Words of 3 or 4 letters {_POINTS}, and longer ones 11.",
    "big": f"Words of 4 letters {_POINTS}, and longer ones 11.",
    "super": f"Words of 4 letters {_POINTS}, 8 letters 11, and longer ones 2 a letter.",
}
TYPING_ADVICE = "Set rows apart with spaces or /, and write a longer tile as [th] and a blank as _."


def create_app(
    first_list: str = DEFAULT,
    hosts: Sequence[str] | None = LOOPBACK_NAMES,
    reading: Reading | None = None,
) -> Flask:
    """`hosts` are the names that a request may address, so that no other site can rebind to it.

    `first_list` is read by `reading`, and is the only one that may be a file.
    """
    app = Flask(__name__)
    app.config["TRUSTED_HOSTS"] = hosts
    load, solver_for, first_name = (
        lru_cache(8)(Lexicon.load),
        lru_cache(8)(Solver),
        name_of(first_list),
    )

    def list_names() -> list[str]:
        return [name for name in dict.fromkeys([first_name, *known_names()]) if name != COMMON]

    def chosen_words() -> Lexicon:
        name, alphabet = request.args.get("list", first_name), request.args.get("alphabet")
        if name != COMMON and name not in list_names():
            raise BoggleError(f"unknown word list {name!r}")
        if alphabet not in (None, *PRESETS):
            raise BoggleError(f"unknown tiles {alphabet!r}")
        wordlist, how = (
            (first_list, reading or Reading()) if name == first_name else (name, Reading())
        )
        try:
            return load(wordlist, replace(how, alphabet=alphabet or how.alphabet))
        except MissingWordlistError:
            raise BoggleError(
                f"The list {name} is not on this computer, and could not be downloaded."
            ) from None

    def solver_on(lexicon: Lexicon, size: Size | None) -> Solver:
        by_size = {Size.parse(usual): game for game, usual in GAME_SIZES.items()}
        return solver_for(
            lexicon, request.args.get("game") or by_size.get(size or Size(4, 4), "boggle")
        )

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/choices")
    def choices() -> dict[str, Any]:
        return {
            "lists": [(name, LIST_LABELS.get(name, name)) for name in list_names()],
            "list": first_name,
            "alphabets": [(name, f"{name.title()}: {Alphabet.parse(name)}") for name in PRESETS],
        }

    @app.get("/api/solve")
    def solve() -> dict[str, Any] | tuple[dict[str, Any], int]:
        lexicon, text = chosen_words(), request.args.get("board", "")
        try:
            board = Board.parse(text, request.args.get("size") or None, lexicon.alphabet)
        except SizeError as error:
            fits = _has_a_size(text, lexicon.alphabet)
            advice = "Choose another size, or shake." if fits else TYPING_ADVICE
            return {"error": f"{_sentence(error.cause)} {advice}", "fits_other_size": fits}, 400
        solver, cell = solver_on(lexicon, board.size), request.args.get("cell", type=int)
        through = None if cell is None else divmod(cell, board.size.columns)
        answer = solver.describe(solver.solve(board, through=through))
        return {
            **answer,
            "words": [
                {**word, "common": solver.is_common(word["word"])} for word in answer["words"]
            ],
            "game": solver.game,
            "rules": RULES[solver.game],
            "marks_common": solver.marks_common,
        }

    @app.get("/api/shake")
    def shaken() -> dict[str, Any]:
        size = Size.parse(request.args["size"]) if request.args.get("size") else None
        return {"text": str(next(shake(solver_on(chosen_words(), size), size=size)).board)}

    @app.errorhandler(BoggleError)
    def refused(error: BoggleError) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[dict[str, str], int]:
        return {"error": error.name}, error.code or 500

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    return app


def _has_a_size(text: str, alphabet: Alphabet) -> bool:
    try:
        Board.parse(text, None, alphabet)
    except SizeError:
        return False
    return True


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
