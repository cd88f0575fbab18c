"""Clearing deleted text out of SQLite's files. Until a checkpoint, the file and its log still hold it."""

from contextlib import suppress
from threading import Lock, Timer

from sqlalchemy.exc import SQLAlchemyError

from app.infrastructure.store.database import Database

RETRY_SECONDS = 2.0


class Scrubber:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._retry_is_due = Lock()

    def scrub(self) -> None:
        """Empties the log into the file: now, or as soon as a long reader such as a backup lets it."""
        with suppress(SQLAlchemyError):
            if self._database.checkpoint():
                return
        if self._retry_is_due.acquire(blocking=False):
            retry = Timer(RETRY_SECONDS, self._retry)
            retry.daemon = True
            retry.start()

    def _retry(self) -> None:
        self._retry_is_due.release()
        self.scrub()
