"""A worker. Waitress reads a whole request before a thread takes it, and sends the answer after the thread
is done, so a slow or idle connection holds no thread. gunicorn's own threaded worker would give it one."""

import logging
import os
import resource
import time
from contextlib import suppress
from typing import Any

from gunicorn.workers import base
from waitress import create_server, wasyncore
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask, WSGITask

from app.infrastructure.http.errors import PROBLEM_JSON, problem_text
from app.infrastructure.problems import Problem
from app.infrastructure.store.database import CONNECTIONS
from replay.proof.record import MAX_RECORD_BYTES

BACKLOG = 2048
OPEN_CONNECTIONS = 2000
IDLE_SECONDS = 30
REST_SECONDS = 0.001
"""The pause after taking a connection, so that the worker that wakes first doesn't take a whole burst."""
LINGER_SECONDS, HALF_SENT_SECONDS = 0.25, 5
"""When stopping, how long to wait for a request that may be on its way, and for the rest of one."""


class Worker(base.Worker):  # type: ignore[misc]
    def run(self) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        sockets: dict[int, Any] = {}
        server = create_server(
            self.wsgi,
            map=sockets,
            sockets=[self.sockets[0].sock],
            backlog=BACKLOG,
            threads=CONNECTIONS,
            connection_limit=_room_for_connections(),
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=5,
            max_request_body_size=2 * MAX_RECORD_BYTES,  # routes hold their own limits, and explain them
            max_request_header_size=32 * 1024,
            outbuf_high_watermark=2 * MAX_RECORD_BYTES,
            recv_bytes=64 * 1024,
            clear_untrusted_proxy_headers=False,  # `http/proxies.py` decides, under any server
            ident="canfield",
        )
        server.channel_class = _Channel
        self._serve(server, sockets)
        self._drain(server, sockets)

    def _serve(self, server: Any, sockets: dict[int, Any]) -> None:
        next_beat = next_accept = 0.0
        while self.alive and os.getppid() == self.ppid:
            now, connections = time.monotonic(), len(server.active_channels)
            if now > next_beat:
                next_beat = now + 1
                self.notify()
            server.accepting = now > next_accept
            wasyncore.loop(0.25 if server.accepting else REST_SECONDS, use_poll=True, map=sockets, count=1)
            if len(server.active_channels) > connections:
                next_accept = time.monotonic() + REST_SECONDS

    def _drain(self, server: Any, sockets: dict[int, Any]) -> None:
        server.del_channel()
        self.sockets[0].close()
        deadline = time.monotonic() + self.cfg.graceful_timeout
        while server.active_channels and time.monotonic() < deadline:
            self.notify()
            for channel in server.active_channels.values():
                channel.close_when_done()
            wasyncore.loop(0.05, use_poll=True, map=sockets, count=1)


class _Refusal(ErrorTask):  # type: ignore[misc]
    def execute(self) -> None:
        """A body too large even to read is refused in the API's form."""
        if self.request.error.code != 413:
            super().execute()
            return
        body = problem_text(
            Problem("too_large", "A request is at most 64 KiB, and a record 32 MiB.")
        ).encode()
        self.status, self.content_length = "413 Content Too Large", len(body)
        self.response_headers.append(("Content-Type", PROBLEM_JSON))
        self.set_close_on_finish()
        self.write(body)


class _LastAnswer(WSGITask):  # type: ignore[misc]
    def execute(self) -> None:
        self.request.headers["CONNECTION"] = "close"
        super().execute()


class _Channel(HTTPChannel):  # type: ignore[misc]
    error_task_class = _Refusal

    def writable(self) -> bool:
        """The thread that is answering sends for itself. Asking to send as well would only spin the loop."""
        answering = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return not answering and bool(super().writable())

    def close_when_done(self) -> None:
        """Closes the connection once it has had its answer, as its worker is stopping."""
        self.task_class = _LastAnswer
        patience = HALF_SENT_SECONDS if self.request else LINGER_SECONDS
        if not self.requests and time.time() - self.last_activity > patience:
            self.close_when_flushed = True


def _room_for_connections() -> int:
    """How many connections the limit on open files allows. Each may need a second file, for a large body."""
    wanted, (soft, hard) = 2 * OPEN_CONNECTIONS + 100, resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
        return (resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100) // 2
    return OPEN_CONNECTIONS
