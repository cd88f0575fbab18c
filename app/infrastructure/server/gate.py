"""Lets a few threads through at a time, in the order of their coming."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock


class Gate:
    """A fair semaphore. With `threading.Semaphore`, a newcomer can take the place that a waiter woke for."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: deque[Lock] = deque()
        self._counting = Lock()

    def __enter__(self) -> None:
        with self._counting:
            if self._free:
                self._free -= 1
                return
            turn = Lock()
            turn.acquire()
            self._waiting.append(turn)
        turn.acquire()

    def __exit__(self, *_: object) -> None:
        with self._counting:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._free += 1

    @contextmanager
    def outside(self) -> Iterator[None]:
        """Gives up its place for the block, for a thread that is inside."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()
