"""One log line and one measurement for each request. Both name the route, never the path that was typed:
a path can hold a replay's secret link, or anything else."""

import logging
import time
from functools import cache

from flask import Flask, Response, request
from prometheus_client import Counter, Histogram

from app.infrastructure.ids import ID

_METHODS = {"GET", "HEAD", "POST", "PATCH", "DELETE", "OPTIONS"}
_STARTED = "canfield.started"

REQUESTS = Counter("canfield_requests", "Requests answered.", ["method", "route", "status"])
SECONDS = Histogram(
    "canfield_request_seconds",
    "Time to answer, in the application.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5, 10),
)

log = logging.getLogger(__name__)


def install_request_log(app: Flask) -> None:
    """Logs and measures every request. Install it first, so that it times the other hooks too."""
    app.before_request(_start)
    app.after_request(_finish)


def _start() -> None:
    request.environ[_STARTED] = time.perf_counter()


def _finish(response: Response) -> Response:
    seconds = time.perf_counter() - request.environ[_STARTED]
    method = request.method if request.method in _METHODS else "OTHER"
    route = request.url_rule.rule if request.url_rule else "unknown"
    count, duration = _series(method, route, response.status_code)
    count.inc()
    duration.observe(seconds)
    game_id = (request.view_args or {}).get("game_id", "")
    shown = route.replace("<game_id>", game_id) if ID.fullmatch(game_id) else route
    log.info("%s %s %s %d %.1f ms", request.remote_addr, method, shown, response.status_code, seconds * 1000)
    return response


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(method, route, status), SECONDS.labels(method, route)
