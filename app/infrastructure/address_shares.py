"""How much of a worker's processor time each address's costly work may have while people are playing."""

import time
from threading import Lock

from cachetools import LRUCache

SHARE = 0.25
BURST_SECONDS = 2.0
"""What an address may use at once, before it is held to its share."""
LONGEST_WAIT_SECONDS = 6.0
PLAYING_SECONDS = 5.0
"""How long after a move people count as playing."""


class AddressShares:
    def __init__(self) -> None:
        self._lock = Lock()
        self._paid_at: LRUCache[str, float] = LRUCache(10_000)  # when an address's share covers what it used
        self._playing_until = 0.0

    def note_move(self) -> None:
        self._playing_until = time.monotonic() + PLAYING_SECONDS

    def charge(self, address: str, seconds: float) -> None:
        now = time.monotonic()
        rested = now - BURST_SECONDS / SHARE
        with self._lock:
            paid_at = max(self._paid_at.get(address, rested), rested) + seconds / SHARE
            self._paid_at[address] = min(paid_at, now + LONGEST_WAIT_SECONDS)

    def must_wait(self, address: str) -> bool:
        with self._lock:
            return time.monotonic() < min(self._playing_until, self._paid_at.get(address, 0))
