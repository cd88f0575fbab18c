"""How a request waits without keeping one of the few places that a worker has for requests."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock
from typing import TypeAlias

from flask import has_request_context, request

RECHECK_SECONDS = 0.05
OUTSIDE = "canfield.outside"
"""Where in the WSGI environment our server offers an `Outside`."""

Outside: TypeAlias = Callable[[], AbstractContextManager[None]]
"""Gives a block during which another request has this one's place."""


def way_outside() -> Outside:
    outside: Outside = request.environ.get(OUTSIDE, nullcontext) if has_request_context() else nullcontext
    return outside


def wait_until(is_ready: Callable[[], bool], outside: Outside) -> None:
    if not is_ready():
        with outside():
            time.sleep(RECHECK_SECONDS)
            while not is_ready():
                time.sleep(RECHECK_SECONDS)


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    """For a lock that is held during a wait. Its holder needs a place again, so its waiters may keep none."""
    wait_until(lambda: lock.acquire(blocking=False), way_outside())
    try:
        yield
    finally:
        lock.release()
