"""Keeps slow clients out of the application, which serves only a few requests at once.

Each request has a thread of its own. It takes one of the application's places once its whole body has come,
and gives it up before its answer is sent.
"""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator, FileWrapper

from app.infrastructure.http.errors import answer
from app.infrastructure.problems import Problem, invalid
from app.infrastructure.server.bodies import IN_MEMORY_BYTES, PIECE_BYTES, receive_body
from app.infrastructure.server.gate import Gate
from app.infrastructure.waiting import OUTSIDE

REFUSAL_SECONDS, LONGEST_REFUSAL_SECONDS = 0.1, 1.0
"""The pause before a 429 or a 503, and again for each MiB sent, so that asking again at once costs little."""

log = logging.getLogger(__name__)


def buffered(app: WSGIApplication, at_once: int) -> WSGIApplication:
    gate = Gate(at_once)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            _refuse_if_cookies_are_lost(environ)
            with receive_body(environ), gate:
                return _respond(app, environ, start_response, gate)
        except OSError as error:
            log.error("A large request or answer can't be kept in a temporary file: %s", error)
            refusal = answer(Problem("unavailable", "The server has no room for this just now."))
        except Problem as problem:
            refusal = answer(problem)
        refusal.headers["Connection"] = "close"
        return refusal(environ, start_response)

    return serve


def _respond(
    app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse, gate: Gate
) -> Iterable[bytes]:
    """Runs the application. An answer of known length is made whole, and any other is streamed."""
    length, is_refused = None, False
    environ[OUTSIDE] = gate.outside

    def note_length(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        nonlocal length, is_refused
        length, is_refused = dict(headers).get("Content-Length"), status.startswith(("429", "503"))
        return start_response(status, headers, *error)

    pieces = ClosingIterator(app(environ, note_length))
    if is_refused:
        megabytes = int(environ.get("CONTENT_LENGTH") or 0) / 2**20
        with gate.outside():
            time.sleep(min(REFUSAL_SECONDS * (1 + megabytes), LONGEST_REFUSAL_SECONDS))
    if length is None:
        return ClosingIterator(_in_turns(pieces, gate), pieces.close)
    try:
        return [b"".join(pieces)] if int(length) <= IN_MEMORY_BYTES else _from_a_file(pieces)
    finally:
        pieces.close()


def _in_turns(pieces: Iterator[bytes], gate: Gate) -> Iterator[bytes]:
    while True:
        with gate:
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


def _from_a_file(pieces: Iterable[bytes]) -> Iterable[bytes]:
    with ExitStack() as unless_written:
        file = unless_written.enter_context(TemporaryFile())
        file.writelines(pieces)
        file.seek(0)
        unless_written.pop_all()
    return FileWrapper(file, PIECE_BYTES)


def _refuse_if_cookies_are_lost(environ: WSGIEnvironment) -> None:
    """Granian empties a header that isn't ASCII. The page would start a new player in place of its own."""
    if environ.get("HTTP_COOKIE") == "" and "HTTP_ORIGIN" in environ and "HTTP_AUTHORIZATION" not in environ:
        raise invalid(
            "Cookie", "Another site at this host set a cookie that isn't ASCII. Delete that cookie."
        )
