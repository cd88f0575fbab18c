"""Connections and transactions. What differs between SQLite and PostgreSQL is here."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from sqlalchemy import URL, Connection, Engine, MetaData, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError

from app.infrastructure.problems import CannotStart
from app.infrastructure.store.write_lock import WriteLock

metadata = MetaData()
"""The tables as queries see them. Only migrations make them."""

CONNECTIONS = 8
"""How many each worker keeps. It has as many threads."""
WAIT_SECONDS = 3
"""How long a request waits for a lock or a connection."""

_UPKEEP_LOCK = 0x63616E66
_NAMED_LOCKS = _UPKEEP_LOCK << 32
_UPKEEP_WAIT_MS = 3_600_000


class Database:
    def __init__(self, url: URL) -> None:
        self.embedded = url.get_backend_name() == "sqlite"
        self.engine = _sqlite(url) if self.embedded else _postgresql(url)
        self._write_lock = WriteLock(str(url.database), WAIT_SECONDS).held if self.embedded else nullcontext

    def reading(self) -> Connection:
        """A connection, for `with`, on which each statement sees whatever is committed by then."""
        return self.engine.connect()

    @contextmanager
    def writing(self, lock: str | None = None, *, alone: bool = False) -> Iterator[Connection]:
        """A transaction, on disk when the block ends. SQLite must take its write lock before any read.

        It holds the named `lock`, shared or `alone`. SQLite's writers are alone anyway.
        """
        begin = "BEGIN IMMEDIATE" if self.embedded else "BEGIN"
        if lock and not self.embedded:
            take = "pg_advisory_xact_lock" if alone else "pg_advisory_xact_lock_shared"
            begin += f"; SELECT {take}({crc32(lock.encode()) + _NAMED_LOCKS})"  # in one round trip
        with self.engine.connect() as connection, self._write_lock(), _transaction(connection, begin):
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see one moment, while others write."""
        begin = "BEGIN" if self.embedded else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        with self.engine.connect() as connection, _transaction(connection, begin):
            yield connection

    @contextmanager
    def upkeep(self) -> Iterator[Connection]:
        """A transaction that may be long, and waits patiently behind any other upkeep, on any node."""
        with self.engine.connect() as connection:
            connection.detach()  # its long timeout must not return to the pool
            if self.embedded:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_UPKEEP_WAIT_MS}")
                with self._write_lock():
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            else:
                connection.exec_driver_sql(f"SET lock_timeout = {_UPKEEP_WAIT_MS}")
            with _transaction(connection, "BEGIN IMMEDIATE" if self.embedded else "BEGIN"):
                if not self.embedded:
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_UPKEEP_LOCK})")
                yield connection

    def checkpoint(self) -> bool:
        """Empties SQLite's log into its file. False if a reader is in the way, as writers can't wait long."""
        if not self.embedded:
            return True
        with self.engine.connect() as connection, self._write_lock():
            connection.detach()  # its short timeout must not return to the pool
            connection.exec_driver_sql("PRAGMA busy_timeout = 100")
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    def is_configured(self, connection: Connection) -> bool:
        """Whether a SQLite file is in WAL mode, which a backup isn't until its first `upkeep`."""
        return not self.embedded or connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"

    def close(self) -> None:
        """Closes every connection, as a fork needs. They open again on demand."""
        self.engine.dispose()


def insert_into(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do when its key is taken."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@contextmanager
def _transaction(connection: Connection, begin: str) -> Iterator[None]:
    try:
        connection.exec_driver_sql(begin)
        yield
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        # A full disk or a lost connection has rolled back already.
        if not connection.invalidated:
            with suppress(DBAPIError):
                connection.exec_driver_sql("ROLLBACK")
        raise


def _engine(url: URL, **connect_args: object) -> Engine:
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",  # transactions begin where `Database` says, not the driver
        hide_parameters=True,  # errors reach logs, and parameters hold seeds
        pool_size=CONNECTIONS,
        max_overflow=2,
        pool_use_lifo=True,
        pool_timeout=WAIT_SECONDS,
        connect_args=connect_args,
    )


def _sqlite(url: URL) -> Engine:
    path = Path(str(url.database))
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it will hold the seeds of open daily deals
    except OSError as error:
        raise CannotStart(f"The database {path} can't be made: {error.strerror}.") from None
    engine = _engine(url, timeout=WAIT_SECONDS)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # or an erased name would stay in a free page
        connection.execute("PRAGMA journal_size_limit = 67108864")  # the log shrinks again after a long read

    return engine


def _postgresql(url: URL) -> Engine:
    try:
        engine = _engine(url, connect_timeout=WAIT_SECONDS, tcp_user_timeout=10_000)
    except ImportError:
        raise CannotStart("PostgreSQL needs its driver: pip install 'canfield[postgres]'.") from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")

    return engine
