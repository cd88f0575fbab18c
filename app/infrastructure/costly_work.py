"""Keeps long folds, records, audits, uploads and other slow requests from holding up people's moves.

Python runs one thread of a worker at a time, so whatever computes for long delays every other request.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass

from flask import Flask, request

from app.infrastructure.http import visitors
from app.infrastructure.memory import require_memory
from app.infrastructure.queues import Queue
from app.infrastructure.time_shares import TimeShares
from app.infrastructure.waiting import way_outside

MANY_EVENTS = 2000
"""More than an ordinary game has."""
MEMORY_BYTES_AN_EVENT = 1200
"""About the most memory that any work takes for each event."""
QUEUE_LENGTH = 3
SLOW_SECONDS = 0.005
"""The processor time from which a request counts as slow."""
SLOW_EVENTS = 300
"""About as many as are folded in that time."""
SWITCH_SECONDS = 0.0001
"""How soon Python lets a waiting thread run, during a turn. A move waits for that many times."""
ROUTE_WEIGHT = 10
"""An address's slow requests to a route wait only if they used a tenth of a share by themselves."""
NEVER_HELD = ("assets", "monitoring")
"""Blueprints."""


@dataclass
class _Timing:
    is_play: bool = False
    uncharged_since: float = 0.0  # in the thread's processor time, which a move reads only in a turn
    took_a_turn: bool = False
    was_held: bool = False


_timing: ContextVar[_Timing | None] = ContextVar("timing", default=None)
"""The request's. It costs a move less than `flask.g` would."""


class CostlyWork:
    def __init__(self, *, every_route: bool = False) -> None:
        """With `every_route`, any request that proves slow is held to a share, whatever its size."""
        self._every_route = every_route
        self._shares = TimeShares()
        self._queue = Queue(QUEUE_LENGTH, "The server is busy with long requests.", self._shares.must_wait)

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        """What to hold while so many events are read, folded or written. Raises `busy`."""
        if event_count > MANY_EVENTS:
            return self._turn(event_count)
        if event_count > SLOW_EVENTS and self._every_route and (timing := _timing.get()) and timing.is_play:
            return self._shares.within(visitors.player(), way_outside())
        return nullcontext()

    @contextmanager
    def _turn(self, event_count: int) -> Iterator[None]:
        timing = _timing.get() or _Timing(uncharged_since=time.thread_time())
        visitor = visitors.player() if timing.is_play else visitors.address()  # no neighbour delays a move
        with self._queue.turn(held_as=visitor):
            require_memory(event_count * MEMORY_BYTES_AN_EVENT)
            timing.uncharged_since = timing.uncharged_since or time.thread_time()
            timing.took_a_turn = True
            usual = sys.getswitchinterval()
            sys.setswitchinterval(SWITCH_SECONDS)
            try:
                yield
            finally:
                sys.setswitchinterval(usual)
                self._charge(visitor, timing)

    def paced(self, pieces: Iterable[str]) -> Iterator[str]:
        """A long answer that is made in short pieces, no faster than its address's share allows."""
        return self._shares.paced(iter(pieces), visitors.address(), way_outside())

    def stop_counting_as_play(self) -> None:
        """Treats the rest of a request to a `play` route like any other request."""
        if (timing := _timing.get()) and timing.is_play:
            self._begin_other_request()

    def install(self, app: Flask) -> None:
        """Times the requests, and notes when people play. `app` must have all its routes."""
        play = {endpoint for endpoint, view in app.view_functions.items() if hasattr(view, "is_play")}

        @app.before_request
        def begin() -> None:
            if request.endpoint in play:
                _timing.set(_Timing(is_play=True))
            elif request.blueprint not in NEVER_HELD:
                self._begin_other_request()

        @app.teardown_request
        def end(_: BaseException | None) -> None:
            timing = _timing.get()
            _timing.set(None)
            if timing and timing.is_play:
                if not timing.took_a_turn:
                    self._shares.note_move()
            elif timing and self._every_route:
                self._end_other_request(timing)

    def _begin_other_request(self) -> None:
        _timing.set(timing := _Timing(uncharged_since=time.thread_time()))
        if self._every_route and self._shares.must_wait(_route_at_address()):
            self._shares.wait_to_run(visitors.address(), way_outside())
            timing.uncharged_since, timing.was_held = time.thread_time(), True

    def _end_other_request(self, timing: _Timing) -> None:
        if time.thread_time() - timing.uncharged_since > SLOW_SECONDS:
            self._shares.charge(_route_at_address(), self._charge(visitors.address(), timing) * ROUTE_WEIGHT)
        if timing.was_held:
            self._shares.done(visitors.address())

    def _charge(self, visitor: str, timing: _Timing) -> float:
        seconds = time.thread_time() - timing.uncharged_since
        self._shares.charge(visitor, seconds)
        timing.uncharged_since += seconds
        return seconds


def _route_at_address() -> str:
    return f"{request.endpoint} at {visitors.address()}"
