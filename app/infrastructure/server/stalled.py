"""Ends connections on which nothing moves.

Granian times out only the wait for a request's headers. A client that stops in the middle of a body, or
doesn't read its answer, would keep one of the worker's connections for good.
"""

import socket
import struct
import time
from contextlib import suppress
from pathlib import Path

_TCP_INFO = struct.Struct("44x I 4x I")
"""From Linux's `struct tcp_info`: the milliseconds since data was last sent, and last received."""


def end_stalled_connections(port: int, after_seconds: float) -> None:
    """Watches this process's connections to `port`, for as long as it lives. Only Linux tells their age."""
    while True:
        time.sleep(after_seconds / 4)
        for descriptor in Path("/proc/self/fd").glob("*"):
            with suppress(OSError):  # it is no connection, or has closed
                _end_if_stalled(int(descriptor.name), port, after_seconds)


def _end_if_stalled(descriptor: int, port: int, after_seconds: float) -> None:
    connection = socket.socket(fileno=descriptor)
    try:
        if connection.getpeername() and connection.getsockname()[1:2] == (port,):
            info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
            if min(_TCP_INFO.unpack(info)) > after_seconds * 1000:
                connection.shutdown(socket.SHUT_RDWR)
    finally:
        connection.detach()  # closing it is for granian
