"""One log line and one measurement for each request. Both name the route, never the path that was typed:
a path can hold a replay's secret link, or anything else."""

import logging
import time

from flask import Flask, Response, request

from app.infrastructure.ids import ID
from app.infrastructure.monitoring.metrics import measure

_METHODS = {"GET", "HEAD", "POST", "PATCH", "DELETE", "OPTIONS"}
_STARTED = "canfield.started"

log = logging.getLogger(__name__)


def install_request_log(app: Flask) -> None:
    """Logs and measures every request. Install it first, so that it times the other hooks too."""
    app.before_request(_start)
    app.after_request(_finish)


def _start() -> None:
    request.environ[_STARTED] = time.perf_counter()


def _finish(response: Response) -> Response:
    environ, rule, status = request.environ, request.url_rule, response.status_code
    seconds = time.perf_counter() - environ[_STARTED]
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "OTHER"
    route = rule.rule if rule else "unknown"
    measure(method, route, status, seconds)
    game_id = (request.view_args or {}).get("game_id", "")
    shown = route.replace("<game_id>", game_id) if ID.fullmatch(game_id) else route
    log.info("%s %s %s %d %.1f ms", environ.get("REMOTE_ADDR"), method, shown, status, seconds * 1000)
    return response
