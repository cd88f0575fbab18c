"""Rate limits. A route declares its own with `limited`, and one with none pays nothing."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from flask import Flask, Response, current_app, has_request_context, request
from limits import parse_many
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import HTTPException

from app.infrastructure.http import visitors
from app.infrastructure.http.errors import answer
from app.infrastructure.problems import CannotStart, Problem
from app.infrastructure.times import wait_in_words
from replay.proof.record import MAX_RECORD_BYTES

STORAGE_RETRY_SECONDS = 10
REFUSAL_SECONDS = 0.1

View = TypeVar("View", bound=Callable[..., Any])

log = logging.getLogger(__name__)
_allowances = cache(parse_many)


class RateLimit(NamedTuple):
    """One allowance, shared by every route that declares it."""

    what: str
    by_address: str
    """Such as "600/minute". It must be enough for a school, which shares one address."""
    by_player: str | None = None
    """It must be enough for the fastest player."""


class RateLimited(Problem):
    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        super().__init__(
            "rate_limited", f"That is too many {what} for now. Try again in {wait_in_words(self.seconds)}."
        )


def limited(limit: RateLimit) -> Callable[[View], View]:
    """Declares a view's limit."""

    def declare(view: View) -> View:
        vars(view)["rate_limit"] = limit
        return view

    return declare


def install_counters(app: Flask, storage: str) -> None:
    """Gives the application its counters. Without them, `spend` and `spending` do nothing."""
    app.extensions["rate_limits"] = _Counters(storage)
    app.register_error_handler(RateLimited, lambda refusal: answer(refusal, refusal.seconds))


def limit_routes(app: Flask) -> None:
    """Enforces the limits of the routes that `app` has by now."""
    for endpoint, view in app.view_functions.items():
        if limit := getattr(view, "rate_limit", None):
            app.view_functions[endpoint] = _limited(view, limit)


def delay_refusal(response: Response) -> Response:
    """Pauses before a 429 or a 503, so that asking again at once costs the server little."""
    if response.status_code in (429, 503):
        with suppress(HTTPException):  # a client that is still sending would miss the answer
            for _ in range(MAX_RECORD_BYTES // 2**16):
                if not request.stream.read(2**16):
                    break
        time.sleep(REFUSAL_SECONDS)
    return response


def spend(limit: RateLimit, amount: int) -> None:
    """Takes `amount` from the allowance. Raises `RateLimited` if less is left."""
    _count(limit, lambda counts, *key: counts.hit(*key, cost=amount))


@contextmanager
def spending(limit: RateLimit, amount: int) -> Iterator[None]:
    """Takes `amount` from the allowance if the block succeeds. Raises `RateLimited` if less is left."""
    _count(limit, lambda counts, *key: counts.test(*key, cost=amount))
    yield
    with suppress(RateLimited):  # another request took the rest meanwhile
        spend(limit, amount)


def _count(limit: RateLimit, fits: Callable[..., bool]) -> None:
    if has_request_context() and (counts := current_app.extensions.get("rate_limits")):
        if limit.by_player:  # first, so that what it refuses isn't charged to the player's neighbours
            counts.require(fits, limit.what, limit.by_player, visitors.player())
        counts.require(fits, limit.what, limit.by_address, visitors.address())


def _limited(view: Callable[..., Any], limit: RateLimit) -> Callable[..., Any]:
    @wraps(view)
    def counted(**arguments: Any) -> Any:
        spend(limit, 1)
        return view(**arguments)

    return counted


class _Counters:
    """What has been spent. Without a shared storage, or while that fails, each worker counts for itself."""

    def __init__(self, url: str) -> None:
        self._shared = None if url.startswith("memory:") else _shared_counts(url)
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._own_lock = Lock()  # MemoryStorage isn't safe for threads: two can start the same timer
        self._retry_shared_at = 0.0

    def require(self, fits: Callable[..., bool], what: str, allowances: str, spender: str) -> None:
        if self._shared and time.monotonic() >= self._retry_shared_at:
            try:
                return _require(self._shared, fits, what, allowances, spender)
            except StorageError:
                log.warning("The storage of rate limits is away, so this worker counts for itself.")
                self._retry_shared_at = time.monotonic() + STORAGE_RETRY_SECONDS
        with self._own_lock:
            return _require(self._own, fits, what, allowances, spender)


def _shared_counts(url: str) -> FixedWindowRateLimiter:
    try:
        storage = storage_from_string(url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
    except ConfigurationError:
        raise CannotStart(
            "CANFIELD_RATE_LIMIT_STORAGE must look like redis://host:6379, which needs "
            "pip install 'canfield[redis]'."
        ) from None
    return FixedWindowRateLimiter(storage)


def _require(
    counts: FixedWindowRateLimiter, fits: Callable[..., bool], what: str, allowances: str, spender: str
) -> None:
    for allowance in _allowances(allowances):
        if not fits(counts, allowance, what, spender):
            raise RateLimited(
                what, counts.get_window_stats(allowance, what, spender).reset_time - time.time()
            )
