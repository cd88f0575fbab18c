"""Keeps long folds, records, audits, uploads and other slow requests from holding up people's moves.

Python runs one thread of a worker at a time, so whatever computes for long delays every other request.
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock

from cachetools import TTLCache
from flask import Flask, current_app, g, has_request_context, request

from app.infrastructure.http import visitors
from app.infrastructure.memory import require_memory
from app.infrastructure.queues import Queue
from app.infrastructure.time_shares import TimeShares

MANY_EVENTS = 2000
"""More than an ordinary game has."""
BYTES_AN_EVENT = 1200
"""About the most memory that any work takes for each event."""
QUEUE_LENGTH = 3
SLOW_SECONDS = 0.005
"""The processor time from which a request counts as slow."""
SLOW_EVENTS = 300
"""About as many as are folded in that time."""
SWITCH_SECONDS = 0.0001
"""How soon Python lets a waiting thread run, during a turn. A move waits for that many times."""
SLEEP = "canfield.sleep"
"""Where in the WSGI environment our server offers a sleep that lets another request in meanwhile."""


class CostlyWork:
    def __init__(self, *, every_route: bool = False) -> None:
        """With `every_route`, any request that proves slow is held to a share, whatever its size."""
        self._every_route = every_route
        self._shares = TimeShares()
        self._queue = Queue(QUEUE_LENGTH, "The server is busy with long requests.", self._shares.must_wait)
        self._lock = Lock()
        self._slow_routes: TTLCache[tuple[str, str | None], bool] = TTLCache(10_000, ttl=60)  # by address

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        """What to hold while so many events are read, folded or written. Raises `busy`."""
        if event_count > MANY_EVENTS:
            return self._turn(event_count)
        if event_count > SLOW_EVENTS and self._every_route and has_request_context() and _is_play():
            return self._shares.within(visitors.player(), _sleep())  # a neighbour's greed delays no move
        return nullcontext()

    @contextmanager
    def _turn(self, event_count: int) -> Iterator[None]:
        with self._queue.turn():
            require_memory(event_count * BYTES_AN_EVENT)
            usual = sys.getswitchinterval()
            sys.setswitchinterval(SWITCH_SECONDS)
            try:
                yield
            finally:
                sys.setswitchinterval(usual)
                if has_request_context():
                    self._charge_request()

    def paced(self, pieces: Iterable[str]) -> Iterator[str]:
        """A long answer that is made in short pieces, no faster than its address's share allows."""
        return self._shares.paced(iter(pieces), visitors.address(), _sleep())

    def install(self, app: Flask) -> None:
        """Times the requests, and notes when people play."""

        @app.before_request
        def begin() -> None:
            g.uncharged_since = time.thread_time()
            if self._every_route and not _is_play() and self._is_slow_and_past_its_share(visitors.address()):
                with self._queue.turn():
                    pass  # it runs outside the turn, as it may wait for the solver

        @app.teardown_request
        def end(_: BaseException | None) -> None:
            if _is_play():
                if "charged" not in g:
                    self._shares.note_move()
            elif self._every_route and _uncharged_seconds() > SLOW_SECONDS:
                self._charge_request()
                with self._lock:
                    self._slow_routes[visitors.address(), request.endpoint] = True

    def _is_slow_and_past_its_share(self, address: str) -> bool:
        with self._lock:
            return (address, request.endpoint) in self._slow_routes and self._shares.must_wait(address)

    def _charge_request(self) -> None:
        self._shares.charge(visitors.address(), _uncharged_seconds())
        g.uncharged_since, g.charged = time.thread_time(), True


def _sleep() -> Callable[[float], None]:
    sleep: Callable[[float], None] = request.environ.get(SLEEP, time.sleep)
    return sleep


def _is_play() -> bool:
    return hasattr(current_app.view_functions.get(request.endpoint or ""), "is_play")


def _uncharged_seconds() -> float:
    now = time.thread_time()
    return float(now - g.get("uncharged_since", now))
