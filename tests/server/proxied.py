"""What the proxies' tests put behind a proxy: a real server that tells what reaches it, and a relay."""

import select
import socket
import time
from contextlib import suppress
from threading import Event, Thread

from werkzeug.wsgi import ClosingIterator

from app.infrastructure import server
from tests.server.proxies import block
from tests.servers import Server, serve_after

CLOCK_ERROR_SECONDS = 86_400
LARGE_ANSWER = [b"x" * 2**16] * 512
"""32 MiB, which is more than the sockets on the way can hold."""


def proxied_server(folder, idle_seconds=server.IDLE_SECONDS):
    """Has the guide's settings, but no public URL, so that its links show what the proxy told it."""
    settings = dict(line.split("=", 1) for line in block("/etc/default/canfield").splitlines())
    del settings["CANFIELD_PUBLIC_URL"]
    return Server(folder, 1, serve_after(f"import_module('{__name__}').prepare({idle_seconds})"), **settings)


def prepare(idle_seconds):
    """Runs in the server's process. Its clock is put ahead, to tell its Date from the proxy's."""
    run, true_ns = server.run, time.time_ns
    time.time_ns = lambda: true_ns() + CLOCK_ERROR_SECONDS * 10**9
    server.IDLE_SECONDS = idle_seconds
    server.run = lambda in_worker, *rest: run(lambda: watched(in_worker()), *rest)


def watched(app):
    """Logs when a thread takes a request and when it is free again, and adds two streamed answers."""
    streams = {"/large": lambda: LARGE_ANSWER, "/broken": broken_answer}

    def watching(environ, start_response):
        name = environ.get("HTTP_TEST_NAME")
        print(f"began {name}\n", end="", flush=True)
        if stream := streams.get(environ["PATH_INFO"]):
            start_response("200 OK", [])
        answer = stream() if stream else app(environ, start_response)
        return ClosingIterator(answer, lambda: print(f"ended {name}\n", end="", flush=True))

    return watching


def broken_answer():
    yield from LARGE_ANSWER[:16]
    raise OSError("The export failed halfway.")


class LateCloseRelay:
    """Passes bytes to a server and back, but reports the server's close only when the next request comes.

    That makes a certainty of the race in which a request and the close of an idle connection cross.
    """

    def __init__(self, node):
        self.node = node
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.one_side_closed, self.stopping = Event(), Event()

    def __enter__(self):
        self.thread = Thread(target=self._accept)
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.thread.join()
        self.listener.close()

    def _accept(self):
        while not self.stopping.is_set():
            if select.select([self.listener], [], [], 0.05)[0]:
                Thread(target=self._relay, args=[self.listener.accept()[0]], daemon=True).start()

    def _relay(self, proxy):
        with proxy, self.node.connect() as node, suppress(ConnectionError):
            while data := (sender := select.select([proxy, node], [], [])[0][0]).recv(2**16):
                (node if sender is proxy else proxy).sendall(data)
            self.one_side_closed.set()
            proxy.recv(1)
