"""Costly work takes turns, and few may wait: each holds a thread of its worker, and play needs the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock

from app.infrastructure.problems import Problem


class Queue:
    def __init__(self, length: int, when_full: str) -> None:
        """A queue of `length` places, counting the one whose turn it is."""
        self._places = BoundedSemaphore(length)
        self._turn = Lock()
        self._when_full = when_full

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Problem("busy", f"{self._when_full} Try again in a moment.")
        try:
            with self._turn:
                yield
        finally:
            self._places.release()
