"""Serve the solver as a web page, to this machine alone unless --host says otherwise."""

import sys
from argparse import ArgumentParser, Namespace

import waitress

from boggle.cli import options
from boggle.errors import BoggleError
from boggle.web import LOOPBACK_NAMES, create_app
from boggle.words.catalogue import DEFAULT
from boggle.words.lexicon import Lexicon


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    parser.add_argument("--port", type=options.whole(0, 65535), default=8000, help="default: 8000")
    options.add_list(parser, f"the first one shown; default: {DEFAULT}")


def run(args: Namespace) -> None:
    wordlist, reading = options.one_wordlist(args) or DEFAULT, options.reading(args)
    Lexicon.load(wordlist, reading)  # so that a list is refused here, and not on the page
    app = create_app(wordlist, LOOPBACK_NAMES if args.host in LOOPBACK_NAMES else None, reading)
    host = "127.0.0.1" if args.host == "localhost" else args.host
    try:
        server = waitress.create_server(app, host=host, port=args.port)
    except (OSError, ValueError) as error:
        raise BoggleError(f"cannot listen on {args.host}, port {args.port}: {error}") from None
    print(f"Serving on http://{host}:{server.effective_port}/", file=sys.stderr, flush=True)
    server.run()
