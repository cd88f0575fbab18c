"""Clearing deleted text out of SQLite's files. Until a checkpoint, the file and its log still hold it."""

from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from app.infrastructure.store.database import Database


class Scrubber:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._is_due = False

    def scrub(self) -> None:
        """Empties the log into the file. If a long reader such as a backup is in the way, `retry` does."""
        self._is_due = False
        with suppress(SQLAlchemyError):
            if self._database.checkpoint():
                return
        self._is_due = True

    def retry(self) -> None:
        if self._is_due:
            self.scrub()
