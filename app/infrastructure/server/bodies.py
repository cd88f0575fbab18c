"""Reading a request's whole body, before the application sees the request."""

from io import BytesIO
from tempfile import TemporaryFile
from typing import IO
from wsgiref.types import InputStream, WSGIEnvironment

from app.infrastructure.problems import Problem, invalid
from replay.proof.record import MAX_RECORD_BYTES

PIECE_BYTES = 32 * 1024
IN_MEMORY_BYTES = 128 * 1024
"""A larger body waits in a file, on its way in or out."""
LARGEST_BODY = 2 * MAX_RECORD_BYTES
"""What is read at all. Routes hold their own limits, and explain them."""


def receive_body(environ: WSGIEnvironment) -> IO[bytes]:
    """Waits for the body, and puts it and its length in `environ`. The caller closes it."""
    chunked = environ.pop("HTTP_TRANSFER_ENCODING", None)
    length = None if chunked else int(environ.get("CONTENT_LENGTH") or 0)
    _refuse_if_too_large(length or 0)
    body = BytesIO() if length is not None and length <= IN_MEMORY_BYTES else TemporaryFile()  # noqa: SIM115
    try:
        if length != 0:
            environ["CONTENT_LENGTH"] = str(_copy(environ["wsgi.input"], body, length))
    except BaseException:
        body.close()
        raise
    environ["wsgi.input"] = body
    return body


def _copy(source: InputStream, body: IO[bytes], length: int | None) -> int:
    size = 0
    while size != length and (piece := source.read(PIECE_BYTES)):
        size += body.write(piece)
        _refuse_if_too_large(size)
    if length and size < length:
        raise invalid("body", "The connection closed before the whole request had come.")
    body.seek(0)
    return size


def _refuse_if_too_large(size: int) -> None:
    if size > LARGEST_BODY:
        raise Problem("too_large", "A request is at most 64 KiB, and a record 32 MiB.")
