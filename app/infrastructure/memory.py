"""Refusing work that a cap on the worker's memory has no room for."""

import mmap

from app.infrastructure.problems import Problem

SPARE_BYTES = 48 * 2**20
"""What is left for everyone else. At the cap itself, the server couldn't even start a thread to answer."""


def require_memory(size: int) -> None:
    """Raises `busy` unless so many more bytes can be had. It only reserves them, which takes microseconds."""
    try:
        mmap.mmap(-1, size + SPARE_BYTES, flags=mmap.MAP_PRIVATE).close()
    except OSError:
        raise out_of_memory() from None


def out_of_memory() -> Problem:
    return Problem("busy", "The server hasn't the memory for this just now. Try again in a moment.")
