"""A proxy on loopback that behaves like TCP over a line with latency, and with no limit on bandwidth.

A new connection waits a round trip for its handshake. It then sends ten segments at first, and twice as much
with each round trip (slow start, RFC 6928).
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Thread

SEGMENT_BYTES = 1460
FIRST_WINDOW = 10


@contextmanager
def slow_line(port: int, round_trip: float) -> Iterator[int]:
    """Gives a port that leads to `port`, with a round trip of so many seconds."""
    runner = asyncio.Runner()
    proxy = runner.run(asyncio.start_server(partial(_connect, port, round_trip), "127.0.0.1", 0))
    loop = runner.get_loop()
    thread = Thread(target=loop.run_forever)
    thread.start()
    try:
        yield proxy.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        proxy.close()
        runner.close()


async def _connect(
    port: int, round_trip: float, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter
) -> None:
    with suppress(ConnectionError, asyncio.CancelledError):
        await asyncio.sleep(round_trip)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            _carry(from_client, to_server, round_trip), _carry(from_server, to_client, round_trip)
        )


async def _carry(source: asyncio.StreamReader, target: asyncio.StreamWriter, round_trip: float) -> None:
    loop, window = asyncio.get_running_loop(), asyncio.Semaphore(FIRST_WINDOW)

    def acknowledge(full: bool) -> None:
        window.release()
        if full:
            window.release()

    while segment := await source.read(SEGMENT_BYTES):
        await window.acquire()
        loop.call_later(round_trip / 2, target.write, segment)
        loop.call_later(round_trip, acknowledge, len(segment) == SEGMENT_BYTES)
    loop.call_later(round_trip / 2, target.close)
