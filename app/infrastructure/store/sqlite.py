"""What `Database` does on SQLite: one private file, whose writers take turns."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Connection, Engine, event

from app.infrastructure.problems import CannotStart
from app.infrastructure.store.shared_commits import SharedCommits
from app.infrastructure.store.write_lock import WriteLock
from app.infrastructure.store.writes import Write

_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS, a plain fsync stops at the drive's cache
    "secure_delete = ON",  # or an erased name would stay in a free page
    "journal_size_limit = 67108864",  # the log shrinks again after a long read
)


class SQLite:
    def __init__(self, engine: Engine, wait_seconds: int) -> None:
        path = Path(str(engine.url.database))
        _make_file(path)
        self._engine = engine
        self.write_lock = WriteLock(str(path), wait_seconds).held
        self._commits = SharedCommits(engine, self.write_lock)

        @event.listens_for(engine, "connect")
        def apply_settings(connection: sqlite3.Connection, _: object) -> None:
            for setting in (f"busy_timeout = {wait_seconds * 1000}", *_SETTINGS):
                connection.execute(f"PRAGMA {setting}")

    def commit_at_once(self, writes: Sequence[Write], lock: str | None) -> None:
        self._commits.commit(writes)

    def begin_writing(self, lock: str | None, alone: bool) -> str:
        """Takes the file's write lock before any read. A writer is then alone, and needs no other lock."""
        return "BEGIN IMMEDIATE"

    def begin_snapshot(self, long: bool) -> str:
        return "BEGIN"

    def begin_upkeep(self, wait_seconds: int) -> str:
        return "BEGIN IMMEDIATE"

    def pause_appends(self, connection: Connection) -> None:
        """Any writer does."""

    def wait_up_to(self, connection: Connection, seconds: float) -> None:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def configure(self, connection: Connection) -> None:
        with self.write_lock():
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def is_configured(self, connection: Connection) -> bool:
        """Whether the file is in WAL mode. A backup isn't."""
        return connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"

    def checkpoint(self) -> bool:
        with self._engine.connect() as connection, self.write_lock():
            connection.detach()  # its short timeout must not return to the pool
            self.wait_up_to(connection, 0.1)
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def _make_file(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it will hold the seeds of open daily deals
    except OSError as error:
        raise CannotStart(f"The database {path} can't be made: {error.strerror}.") from None
