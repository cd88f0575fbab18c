"""How much of a worker's processor time one visitor's costly work may have while people are playing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, RLock

from cachetools import LRUCache

from app.infrastructure.waiting import Outside, wait_until

SHARE = 0.25
BURST_SECONDS = 1.0
"""What a visitor may use at once, before it is held to its share."""
LONGEST_WAIT_SECONDS = 6.0
PLAYING_SECONDS = 5.0
"""How long after a move people count as playing."""
DEADLINE_SECONDS = 20.0
"""How long a request waits for a share that others keep using up."""
HEAD_START_SECONDS = 0.25
"""How long a request that waited runs alone at most. By then it is probably waiting for the solver."""


class TimeShares:
    """A visitor is an address or a player."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._over_share_until: LRUCache[str, float] = LRUCache(10_000)
        self._running_until: LRUCache[str, float] = LRUCache(10_000)
        self._playing_until = 0.0
        self._making_a_piece = Lock()

    def note_move(self) -> None:
        self._playing_until = time.monotonic() + PLAYING_SECONDS

    def charge(self, visitor: str, seconds: float) -> None:
        now = time.monotonic()
        rested = now - BURST_SECONDS / SHARE
        with self._lock:
            until = max(self._over_share_until.get(visitor, rested), rested) + seconds / SHARE
            self._over_share_until[visitor] = min(until, now + LONGEST_WAIT_SECONDS)

    def must_wait(self, visitor: str) -> bool:
        with self._lock:
            return time.monotonic() < min(self._playing_until, self._over_share_until.get(visitor, 0))

    def wait_to_run(self, visitor: str, outside: Outside) -> None:
        """Waits for the visitor's share. Its waiters start one by one, each when the last is `done`."""
        deadline = time.monotonic() + DEADLINE_SECONDS

        def start() -> bool:
            now = time.monotonic()
            with self._lock:
                if now < self._running_until.get(visitor, 0) or (now < deadline and self.must_wait(visitor)):
                    return False
                self._running_until[visitor] = now + HEAD_START_SECONDS
                return True

        wait_until(start, outside)

    def done(self, visitor: str) -> None:
        with self._lock:
            self._running_until.pop(visitor, None)

    @contextmanager
    def within(self, visitor: str, outside: Outside) -> Iterator[None]:
        """Waits until the visitor has time left, and charges them for the block."""
        wait_until(lambda: not self.must_wait(visitor), outside)
        began = time.thread_time()
        try:
            yield
        finally:
            self.charge(visitor, time.thread_time() - began)

    def paced(self, pieces: Iterator[str], visitor: str, outside: Outside) -> Iterator[str]:
        """The pieces, made within the visitor's share, and one at a time in the whole worker."""
        while True:
            wait_until(
                lambda: not self.must_wait(visitor) and self._making_a_piece.acquire(blocking=False), outside
            )
            began = time.thread_time()
            try:
                piece = next(pieces, None)
            finally:
                self._making_a_piece.release()
            self.charge(visitor, time.thread_time() - began)
            if piece is None:
                return
            yield piece
