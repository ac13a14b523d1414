"""The solver as a web page."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from boggle.errors import BoggleError
from boggle.game.board import Board
from boggle.play.shaking import shake
from boggle.play.solver import Solver
from boggle.words.catalogue import COMMON, DEFAULT, known_names

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def create_app(default_list: str = DEFAULT, hosts: Sequence[str] | None = LOOPBACK_NAMES) -> Flask:
    """`hosts` are the names that a request may address, so that no other site can rebind to it."""
    app = Flask(__name__)
    app.config["TRUSTED_HOSTS"] = hosts
    solver_for = lru_cache(8)(Solver)

    def chosen_solver() -> Solver:
        name = request.args.get("list", default_list)
        if name not in known_names():
            raise BoggleError(f"unknown word list {name!r}")
        return solver_for(name, request.args.get("game", "boggle"))

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/choices")
    def choices() -> dict[str, Any]:
        lists = [name for name in known_names() if name != COMMON]
        return {"lists": lists, "list": default_list}

    @app.get("/api/solve")
    def solve() -> dict[str, Any]:
        board = Board.parse(request.args.get("board", ""), request.args.get("size") or None)
        solver, cell = chosen_solver(), request.args.get("cell", type=int)
        through = None if cell is None else divmod(cell, board.size.columns)
        answer = solver.describe(solver.solve(board, through=through))
        for word in answer["words"]:
            word["common"] = solver.is_common(word["word"])
        return answer | {"text": str(board), "marks_common": solver.marks_common}

    @app.get("/api/shake")
    def shaken() -> dict[str, Any]:
        return {"text": str(next(shake(chosen_solver(), size=request.args.get("size"))).board)}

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
