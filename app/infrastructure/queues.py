"""Work that runs one piece at a time, with addresses and then their players taking turns.

Few may wait, so that no wait is long and little is kept in memory for it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from threading import Condition, get_ident
from typing import NamedTuple

from cachetools import LRUCache

from app.infrastructure.http import visitors
from app.infrastructure.problems import Problem
from app.infrastructure.waiting import RECHECK_SECONDS, way_outside


class _Place(NamedTuple):
    thread: int
    address: str
    player: str
    urgent: bool
    held_as: str


class Queue:
    def __init__(
        self, length: int, when_full: str, must_wait: Callable[[str], bool] = lambda _: False
    ) -> None:
        """`length` counts the one whose turn it is. `must_wait` keeps a visitor from its turn for now."""
        self._length, self._when_full, self._must_wait = length, when_full, must_wait
        self._changed = Condition()
        self._running: _Place | None = None
        self._waiting: list[_Place] = []
        self._turn_numbers = count(1)
        self._last_turn: LRUCache[str, int] = LRUCache(10_000)  # by address, and by player
        self._last_urgent: str | None = None  # the address of the last turn, if that was urgent

    @contextmanager
    def turn(self, *, urgent: bool = False, held_as: str = "") -> Iterator[None]:
        """Waits for the request's turn, or raises `busy`. Inside a turn, another costs nothing.

        `held_as` is the visitor that `must_wait` is asked about.
        """
        if (running := self._running) and running.thread == get_ident():
            yield
            return
        place = _Place(get_ident(), visitors.address(), visitors.player(), urgent, held_as)
        with way_outside()():
            has_turn = self._wait(place)
        if not has_turn:
            raise Problem("busy", f"{self._when_full} Try again in a moment.")
        try:
            yield
        finally:
            with self._changed:
                self._running = None
                self._changed.notify_all()

    def _wait(self, place: _Place) -> bool:
        """False if the queue is too full, now or later: a newcomer may take the place of a greedier one."""
        with self._changed:
            self._waiting.append(place)
            if len(self._places()) > self._length:
                self._waiting.remove(max(reversed(self._waiting), key=self._greed))
                self._changed.notify_all()
            while place in self._waiting:
                ready = (each for each in self._waiting if not self._must_wait(each.held_as))
                if self._running is None and min(ready, key=self._order, default=None) == place:
                    self._waiting.remove(place)
                    self._running = place
                    self._last_turn[place.address] = self._last_turn[place.player] = next(self._turn_numbers)
                    self._last_urgent = place.address if place.urgent else None
                    return True
                self._changed.wait(RECHECK_SECONDS)
            return False

    def _places(self) -> list[_Place]:
        return [*self._waiting, self._running] if self._running else self._waiting

    def _order(self, place: _Place) -> tuple[bool, int, int]:
        """Urgent work first, though not twice running for one address. Then the longest unserved."""
        goes_first = place.urgent and place.address != self._last_urgent
        last_turn = self._last_turn.get
        return not goes_first, last_turn(place.address, 0), last_turn(place.player, 0)

    def _greed(self, place: _Place) -> tuple[int, int, tuple[bool, int, int]]:
        of_address = sum(other.address == place.address for other in self._places())
        of_player = sum(other.player == place.player for other in self._places())
        return of_address, of_player, self._order(place)
