"""Rate limits. A route declares its own with `Blueprint.limited`."""

import math
import time
from collections.abc import Callable
from ipaddress import ip_network
from typing import Any, NamedTuple

from flask import Flask, Response, request
from flask_limiter import Limiter, RateLimitExceeded
from limits.errors import ConfigurationError
from sqlalchemy.exc import SQLAlchemyError

from app.infrastructure.http.errors import answer
from app.infrastructure.http.proxies import parse_address
from app.infrastructure.problems import CannotStart, Problem


class RateLimit(NamedTuple):
    """One allowance, shared by every route that declares it."""

    what: str
    by_address: str
    """More than a school needs."""
    by_player: str | None = None
    """More than the fastest player needs."""


def install_rate_limits(app: Flask, storage: str, asker: Callable[[], str | None]) -> None:
    """Enforces the limits of the routes that `app` has by now. `asker` gives the request's player."""

    def player() -> str:
        try:
            return asker() or _address()
        except (Problem, SQLAlchemyError):  # the route meets the same, and answers it
            return _address()

    limiter = _limiter(app, storage)
    for endpoint, view in app.view_functions.items():
        if limit := getattr(view, "rate_limit", None):
            what, by_address, by_player = limit
            limited: Any = view
            if by_player:
                limited = limiter.shared_limit(by_player, what, key_func=player, error_message=what)(view)
            # The player's limit is checked first, so that what it refuses isn't charged to their neighbours.
            app.view_functions[endpoint] = limiter.shared_limit(by_address, what, error_message=what)(limited)

    @app.errorhandler(RateLimitExceeded)
    def too_many(error: RateLimitExceeded) -> Response:
        assert limiter.current_limit
        seconds = max(1, math.ceil(limiter.current_limit.reset_at - time.time()))
        detail = f"That is too many {error.description} for now. Try again in {seconds} seconds."
        return answer(Problem("rate_limited", detail), seconds)


def _limiter(app: Flask, storage: str) -> Limiter:
    try:
        return Limiter(
            _address,
            app=app,
            storage_uri=storage,
            storage_options={"socket_timeout": 1, "socket_connect_timeout": 1},
            in_memory_fallback_enabled=True,  # while the storage is away, each worker counts for itself
        )
    except ConfigurationError:
        raise CannotStart(
            "CANFIELD_RATE_LIMIT_STORAGE must look like redis://host:6379, which needs "
            "pip install 'canfield[redis]'."
        ) from None


def _address() -> str:
    """The client's address, or for IPv6 its /64, all of which one customer has."""
    address = parse_address(request.remote_addr or "")
    return str(ip_network((address, 64), strict=False) if address and address.version == 6 else address)
