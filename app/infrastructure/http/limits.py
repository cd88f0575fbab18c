"""Rate limits. A route declares its own with `Blueprint.limited`, and one with none pays nothing."""

import logging
import math
import time
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, NamedTuple

from flask import Flask, current_app, has_request_context
from limits import parse_many
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from app.infrastructure.http import visitors
from app.infrastructure.http.errors import answer
from app.infrastructure.problems import CannotStart, Problem

STORAGE_RETRY_SECONDS = 10

log = logging.getLogger(__name__)
_allowances = cache(parse_many)


class RateLimit(NamedTuple):
    """One allowance, shared by every route that declares it."""

    what: str
    by_address: str
    """More than a school needs."""
    by_player: str | None = None
    """More than the fastest player needs."""


class RateLimited(Problem):
    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        super().__init__(
            "rate_limited", f"That is too many {what} for now. Try again in {self.seconds:,} seconds."
        )


def install_rate_limits(app: Flask, storage: str) -> None:
    """Enforces the limits of the routes that `app` has by now."""
    app.extensions["rate_limits"] = _Counts(storage)
    app.register_error_handler(RateLimited, lambda refusal: answer(refusal, refusal.seconds))
    for endpoint, view in app.view_functions.items():
        if limit := getattr(view, "rate_limit", None):
            app.view_functions[endpoint] = _limited(view, limit)


def spend(limit: RateLimit, amount: int = 1) -> None:
    """Takes so much of the request's allowance. If less is left, takes none and raises `RateLimited`."""
    if has_request_context() and (counts := current_app.extensions.get("rate_limits")):
        if limit.by_player:  # first, so that what it refuses isn't charged to the player's neighbours
            counts.spend(limit.what, limit.by_player, visitors.player(), amount)
        counts.spend(limit.what, limit.by_address, visitors.address(), amount)


def _limited(view: Callable[..., Any], limit: RateLimit) -> Callable[..., Any]:
    @wraps(view)
    def limited(**arguments: Any) -> Any:
        spend(limit)
        return view(**arguments)

    return limited


class _Counts:
    """What has been spent. While the storage is away, each worker counts for itself."""

    def __init__(self, url: str) -> None:
        try:
            storage = storage_from_string(
                url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1
            )
            self._shared = FixedWindowRateLimiter(storage)
        except ConfigurationError:
            raise CannotStart(
                "CANFIELD_RATE_LIMIT_STORAGE must look like redis://host:6379, which needs "
                "pip install 'canfield[redis]'."
            ) from None
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._away_until = 0.0

    def spend(self, what: str, allowances: str, spender: str, amount: int) -> None:
        if time.monotonic() >= self._away_until:
            try:
                return _spend(self._shared, what, allowances, spender, amount)
            except StorageError:
                log.warning("The storage of rate limits is away, so this worker counts for itself.")
                self._away_until = time.monotonic() + STORAGE_RETRY_SECONDS
        return _spend(self._own, what, allowances, spender, amount)


def _spend(counts: FixedWindowRateLimiter, what: str, allowances: str, spender: str, amount: int) -> None:
    for allowance in _allowances(allowances):
        # A hit counts even when it is refused, so a large one is tested first.
        fits = amount == 1 or counts.test(allowance, what, spender, cost=amount)
        if not (fits and counts.hit(allowance, what, spender, cost=amount)):
            raise RateLimited(
                what, counts.get_window_stats(allowance, what, spender).reset_time - time.time()
            )
