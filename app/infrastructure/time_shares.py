"""How much of a worker's processor time one visitor's costly work may have while people are playing."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from cachetools import LRUCache

from app.infrastructure.queues import RECHECK_SECONDS

SHARE = 0.25
BURST_SECONDS = 1.0
"""What a visitor may use at once, before it is held to its share."""
LONGEST_WAIT_SECONDS = 6.0
PLAYING_SECONDS = 5.0
"""How long after a move people count as playing."""


class TimeShares:
    """A visitor is an address or a player."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._paid_at: LRUCache[str, float] = LRUCache(10_000)  # when a visitor's share covers what it used
        self._playing_until = 0.0
        self._making_a_piece = Lock()

    def note_move(self) -> None:
        self._playing_until = time.monotonic() + PLAYING_SECONDS

    def charge(self, visitor: str, seconds: float) -> None:
        now = time.monotonic()
        rested = now - BURST_SECONDS / SHARE
        with self._lock:
            paid_at = max(self._paid_at.get(visitor, rested), rested) + seconds / SHARE
            self._paid_at[visitor] = min(paid_at, now + LONGEST_WAIT_SECONDS)

    def must_wait(self, visitor: str) -> bool:
        with self._lock:
            return time.monotonic() < min(self._playing_until, self._paid_at.get(visitor, 0))

    @contextmanager
    def within(self, visitor: str, sleep: Callable[[float], None]) -> Iterator[None]:
        """Waits until the visitor has time left, and charges them for the block."""
        while self.must_wait(visitor):
            sleep(RECHECK_SECONDS)
        began = time.thread_time()
        try:
            yield
        finally:
            self.charge(visitor, time.thread_time() - began)

    def paced(self, pieces: Iterator[str], visitor: str, sleep: Callable[[float], None]) -> Iterator[str]:
        """The pieces, made within the visitor's share, and one at a time in the whole worker."""
        while True:
            while self.must_wait(visitor) or not self._making_a_piece.acquire(blocking=False):
                sleep(RECHECK_SECONDS)
            began = time.thread_time()
            try:
                piece = next(pieces, None)
            finally:
                self._making_a_piece.release()
            self.charge(visitor, time.thread_time() - began)
            if piece is None:
                return
            yield piece
