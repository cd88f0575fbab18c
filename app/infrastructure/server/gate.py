"""Lets a few threads through at a time, in the order of their coming."""

import time
from collections import deque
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

    def sleep(self, seconds: float) -> None:
        """Sleeps outside, for a thread that is inside."""
        self.__exit__()
        time.sleep(seconds)
        self.__enter__()
