"""Keeping long folds, records, audits, uploads and other slow requests from holding up people's moves.

Python runs one thread of a worker at a time, so whatever computes for long delays every other request.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from cachetools import LRUCache, TTLCache
from flask import Flask, current_app, g, has_request_context, request

from app.infrastructure.http import visitors
from app.infrastructure.queues import Queue

MANY_EVENTS = 2000
"""More than an ordinary game has."""
QUEUE_LENGTH = 3
SLOW_SECONDS = 0.005
"""The processor time from which a request counts as slow."""
SHARE = 0.25
"""The share of a worker's time that one address's costly work gets while people are playing."""
BURST_SECONDS = 2.0
"""What an address may use at once, before it is held to its share."""
LONGEST_WAIT_SECONDS = 6.0
PLAYING_SECONDS = 5.0
"""How long after a move people count as playing."""
SWITCH_SECONDS = 0.0001
"""How soon Python lets a waiting thread run, during a turn. A move would wait the usual 5 ms many times."""


class CostlyWork:
    def __init__(self) -> None:
        self._queue = Queue(QUEUE_LENGTH, "The server is busy with other long requests.", self._must_wait)
        self._lock = Lock()
        self._paid_at: LRUCache[str, float] = LRUCache(10_000)  # when an address's share covers what it used
        self._slow_routes: TTLCache[tuple[str, str | None], bool] = TTLCache(10_000, ttl=60)
        self._playing_until = 0.0

    @contextmanager
    def turn_for(self, event_count: int) -> Iterator[None]:
        """What to hold while so many events are read, folded or written. Raises `busy`.

        Take it before reading them, with no connection open, and never hold it while waiting for a client.
        """
        if event_count <= MANY_EVENTS:
            yield
            return
        with self._queue.turn():
            usual = sys.getswitchinterval()
            sys.setswitchinterval(SWITCH_SECONDS)
            try:
                yield
            finally:
                sys.setswitchinterval(usual)
                self._charge()

    def install(self, app: Flask, *, every_route: bool) -> None:
        """Times the requests. With `every_route`, any route that proves slow is held to the share too."""

        @app.before_request
        def begin() -> None:
            g.uncharged_since = time.thread_time()
            if every_route and not _is_play() and self._was_slow() and self._must_wait(visitors.address()):
                with self._queue.turn():
                    pass  # it runs outside the turn, as it may wait for the solver

        @app.teardown_request
        def end(_: BaseException | None) -> None:
            if _is_play():
                if "charged" not in g:
                    self._playing_until = time.monotonic() + PLAYING_SECONDS
            elif every_route and _uncharged_seconds() > SLOW_SECONDS:
                self._charge()
                with self._lock:
                    self._slow_routes[visitors.address(), request.endpoint] = True

    def _was_slow(self) -> bool:
        with self._lock:
            return (visitors.address(), request.endpoint) in self._slow_routes

    def _must_wait(self, address: str) -> bool:
        with self._lock:
            return time.monotonic() < min(self._playing_until, self._paid_at.get(address, 0))

    def _charge(self) -> None:
        if has_request_context():
            address, now = visitors.address(), time.monotonic()
            with self._lock:
                paid_at = max(self._paid_at.get(address, -BURST_SECONDS / SHARE), now - BURST_SECONDS / SHARE)
                self._paid_at[address] = min(
                    paid_at + _uncharged_seconds() / SHARE, now + LONGEST_WAIT_SECONDS
                )
            g.uncharged_since, g.charged = time.thread_time(), True


def _is_play() -> bool:
    return hasattr(current_app.view_functions.get(request.endpoint or ""), "is_play")


def _uncharged_seconds() -> float:
    now = time.thread_time()
    return float(now - g.get("uncharged_since", now))
