"""Prometheus counts and times. With PROMETHEUS_MULTIPROC_DIR, processes add them up in that folder."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from app.infrastructure.monitoring.metrics_folder import restore

CHECK_SECONDS = 1

REQUESTS = Counter("canfield_requests", "Requests answered.", ["method", "route", "status"])
SECONDS = Histogram(
    "canfield_request_seconds",
    "Time to answer, in the application.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5, 10),
)


class FileNames:
    """Names this process's files. If they are deleted, a new name makes prometheus_client start new ones."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._losses = 0
        self._next_check = 0.0

    def current(self) -> str:
        if time.monotonic() > self._next_check:
            self._next_check = time.monotonic() + CHECK_SECONDS
            if not any(self._folder.glob(f"*_{os.getpid()}-{self._losses}.db")):
                restore(self._folder)
                self._losses += 1
        return f"{os.getpid()}-{self._losses}"


if FOLDER := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
    values.ValueClass = values.MultiProcessValue(FileNames(Path(FOLDER)).current)  # type: ignore[no-untyped-call]


def measure(method: str, route: str, status: int, seconds: float) -> None:
    with suppress(OSError, ValueError):  # the files are lost or closed, which must never fail a request
        count, duration = _series(method, route, status)
        count.inc()
        duration.observe(seconds)


def metrics_text() -> bytes:
    if not FOLDER:
        return generate_latest(REGISTRY)
    restore(Path(FOLDER))
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(method, route, status), SECONDS.labels(method, route)
