"""How long a new visitor waits for cards, in Chromium, on plain HTTP/1.1 with 200 ms of latency.

The round trips are counted by adding a second of latency: each then takes that much longer, and nothing
else does. To measure another release, give the path of its `canfield` command.
"""

import sys
from shutil import which
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.slow_line import slow_line
from tests.servers import CANFIELD, Server

LATENCY_MS = 200
VISITS = 5
# Browsers trust "localhost" as they do HTTPS, and would ask for Brotli.
HOST = "canfield.test"

_NOTE_FIRST_CARD = """window.firstCard = new Promise((shown) =>
  new MutationObserver(() => document.querySelector("[data-card]") && shown(performance.now()))
    .observe(document, { childList: true, subtree: true }))"""
_FETCHED = """(until) => performance.getEntries()
  .filter((entry) => entry.transferSize && entry.startTime < until).map((entry) => entry.transferSize)"""


class Visit(NamedTuple):
    ms: float
    requests: float
    kilobytes: float


def visit(browser: Browser, port: int) -> Visit:
    with browser.new_context() as context:
        context.add_init_script(_NOTE_FIRST_CARD)
        page = context.new_page()
        page.goto(f"http://{HOST}:{port}/", wait_until="commit")
        ms = page.evaluate("window.firstCard")
        sizes = page.evaluate(_FETCHED, ms)
    return Visit(ms, len(sizes), sum(sizes) / 1000)


def typical_visit(browser: Browser, port: int) -> Visit:
    visits = [visit(browser, port) for _ in range(VISITS)]
    return Visit(*map(median, zip(*visits, strict=True)))


def main(command: str = str(CANFIELD)) -> None:
    with (
        TemporaryDirectory() as folder,
        Server(folder, program=(command, "serve")) as server,
        slow_line(server.port, LATENCY_MS / 1000) as near_port,
        slow_line(server.port, 1 + LATENCY_MS / 1000) as far_port,
        sync_playwright() as playwright,
    ):
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=which("chromium"), args=flags)
        near, far = typical_visit(browser, near_port), typical_visit(browser, far_port)
    print(f"first visit at {LATENCY_MS} ms: cards after {near.ms:,.0f} ms")
    print(f"{(far.ms - near.ms) / 1000:.1f} round trips, with handshakes and slow start")
    print(f"{near.requests:.0f} requests, {near.kilobytes:.0f} kB")


if __name__ == "__main__":
    main(*sys.argv[1:])
