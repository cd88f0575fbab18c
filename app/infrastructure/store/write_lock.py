"""The lock at which writers to SQLite queue. Its own wait is a sleep and a retry, which starves some."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from sqlalchemy.exc import TimeoutError as TimedOut


class WriteLock:
    def __init__(self, database_path: str, wait_seconds: float) -> None:
        self._path = f"{database_path}-turn"
        self._wait_seconds = wait_seconds
        self._in_process = Lock()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Holds the lock, which is only for fairness: SQLite's own is what keeps writers apart."""
        if not self._in_process.acquire(timeout=self._wait_seconds):
            raise TimedOut("database is locked")
        try:
            # Opened each time, because a lock belongs to the open file and a fork would share it.
            descriptor = os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o644)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                yield
            finally:
                os.close(descriptor)
        finally:
            self._in_process.release()
