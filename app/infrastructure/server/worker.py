"""What a worker runs, and when it ends."""

import os
import signal
import time
from collections.abc import Iterable
from contextlib import ExitStack
from threading import Thread
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

from app.infrastructure.server.buffering import buffered
from app.infrastructure.server.signals import stop_worker_on_signal
from app.infrastructure.server.stalled import end_stalled_connections
from app.infrastructure.store.database import CONNECTIONS

STALLED_SECONDS = 60
"""How long a request or its answer may stand still. No route takes as long."""
STOP_SECONDS = 30
LINGER_SECONDS = 1
"""When stopping, how long to wait for a request that may be on its way."""


class Worker:
    """The WSGI application that granian serves. It is made in the worker's own process."""

    def __init__(self, app: WSGIApplication, master: int, port: int) -> None:
        self._app = buffered(app, at_once=CONNECTIONS)
        self._in_flight: set[object] = set()
        Thread(target=self._end_when_done, daemon=True).start()
        Thread(target=_stop_with_master, args=(master,), daemon=True).start()
        Thread(target=end_stalled_connections, args=(port, STALLED_SECONDS), daemon=True).start()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with ExitStack() as request:
            self._in_flight.add(request)
            request.callback(self._in_flight.remove, request)
            pieces = self._app(environ, start_response)
            return pieces if isinstance(pieces, list) else ClosingIterator(pieces, request.pop_all().close)

    def _end_when_done(self) -> None:
        """Ends the process after its last request. Granian would wait for connections that never send one."""
        stop_worker_on_signal()
        began = now = last_busy = time.monotonic()
        while now < min(last_busy + LINGER_SECONDS, began + STOP_SECONDS):
            time.sleep(0.02)
            now = time.monotonic()
            if self._in_flight:
                last_busy = now
        os._exit(0)


def _stop_with_master(master: int) -> None:
    """Stops this worker if its master is killed, so that a new server can have the port."""
    while os.getppid() == master:
        time.sleep(0.25)
    os.kill(os.getpid(), signal.SIGTERM)
