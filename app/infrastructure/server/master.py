"""Starts granian, which forks the workers and replaces any that dies."""

import gc
import multiprocessing
import os
import resource
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Thread
from wsgiref.types import WSGIApplication

from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from app.infrastructure.server.address import url, wait_for_listener
from app.infrastructure.server.signals import hold_signals_in_workers, stop_master_on_signal
from app.infrastructure.server.worker import STOP_SECONDS, Worker

OPEN_CONNECTIONS = 2000
IDLE_SECONDS = 30
HEADER_BYTES = 32 * 1024


def run(app: WSGIApplication, reserved: socket.socket, workers: int, announce: Callable[[str], None]) -> None:
    """Serves until it is told to stop. Once it takes connections, `announce` is given its URL."""
    host, port = reserved.getsockname()[:2]
    reserved.close()
    stopping = Event()

    def announce_when_listening() -> None:
        wait_for_listener(host, port)
        announce(url(host, port))

    tune_process()
    multiprocessing.set_start_method("fork", force=True)  # the workers share the loaded application
    hold_signals_in_workers()
    hooks = [stop_master_on_signal(stopping), Thread(target=announce_when_listening, daemon=True).start]
    while not stopping.is_set():
        server = _server(host, port, workers)
        for hook in hooks:
            server.on_startup(hook)
        with suppress(SystemExit):  # granian gives up if a worker dies twice in five seconds
            server.serve(target_loader=partial(Worker, app, os.getpid(), port), wrap_loader=False)
            return
        hooks = hooks[:1]


def tune_process() -> None:
    """Tunes the garbage collector and thread switching, for the workers to inherit."""
    gc.freeze()  # what is loaded by now stays shared between the workers, and is never scanned again
    gc.set_threshold(50_000, 100)  # a fold makes many objects and no cycles, so scanning them is time lost
    sys.setswitchinterval(0.001)  # or a move would wait 5 ms at each step behind a long audit


def _server(host: str, port: int, workers: int) -> MPServer:
    connections = _room_for_connections()
    return MPServer(
        "canfield",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000, max_buffer_size=HEADER_BYTES),
        runtime_mode=RuntimeModes.st,
        workers=workers,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        backlog=OPEN_CONNECTIONS,
        backpressure=connections,
        blocking_threads=connections,  # started on demand, so that a slow client holds only its own
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"propagate": True}, "granian.access": {}}},
    )


def _room_for_connections() -> int:
    """How many connections the limit on open files allows. Each may need a second file, for a large body."""
    wanted, (soft, hard) = 2 * OPEN_CONNECTIONS + 100, resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
        return (resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100) // 2
    return OPEN_CONNECTIONS
