"""The process that listens, forks the workers and replaces any that dies."""

import gc
import os
import socket
import sys
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from app.infrastructure.problems import CannotStart
from app.infrastructure.server.worker import BACKLOG, Worker


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such host"
        raise CannotStart(f"Can't listen on {host}, port {port}: {cause}.") from None


def run(app: Flask, listener: socket.socket, workers: int) -> None:
    """Serves until SIGTERM, which lets the requests in flight finish, or Ctrl-C."""
    tune_process()
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": Worker,
        "loglevel": "warning",
        "control_socket_disable": True,
    }
    _Master(app, options).run()


def tune_process() -> None:
    """Tunes the garbage collector and thread switching, for the workers to inherit."""
    gc.freeze()  # what is loaded by now stays shared between the workers, and is never scanned again
    gc.set_threshold(50_000, 100)  # a fold makes many objects and no cycles, so scanning them is time lost
    sys.setswitchinterval(0.001)  # or a move would wait 5 ms at each step behind a long audit


class _Master(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self.application = app
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            if name in self.cfg.settings:  # older releases of gunicorn have no control socket
                self.cfg.set(name, value)

    def load(self) -> Flask:
        return self.application
