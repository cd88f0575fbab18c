"""What `Database` does on PostgreSQL.

Every setting and lock is sent with its transaction's BEGIN, and ends with it. So it costs no round trip, and
PgBouncer can give the session to another client afterwards.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any
from zlib import crc32

from sqlalchemy import Connection, Engine, event

from app.infrastructure.store.writes import Write

IDLE_WRITE_SECONDS = 20
"""A write whose node sends nothing for this long is ended by PostgreSQL, which frees its locks."""
IDLE_READ_SECONDS = 300
"""The same for a snapshot, which holds up no play, and for upkeep."""

_UPKEEP_LOCK = 0x63616E66
_NAMED_LOCKS = _UPKEEP_LOCK << 32


class PostgreSQL:
    write_lock = nullcontext

    def __init__(self, engine: Engine, wait_seconds: int) -> None:
        from app.infrastructure.store.postgresql_connections import connect  # psycopg is an extra

        self._engine = engine
        self._sql_of = cache(lambda statement: str(statement.compile(engine)))
        self._wait_seconds = wait_seconds
        self._begin_writing = f"BEGIN; {_limits(wait_seconds, IDLE_WRITE_SECONDS)}"
        # Many rows go in one INSERT. After psycopg's pipeline, PostgreSQL would not count a node as idle.
        engine.dialect.use_insertmanyvalues_wo_returning = True
        event.listen(engine, "do_connect", lambda _, __, ___, parameters: connect(parameters, wait_seconds))

    def begin_writing(self, lock: str | None, alone: bool) -> str:
        return self._begin_writing + _taking(lock, alone)

    def commit_at_once(self, writes: Sequence[Write], lock: str | None) -> None:
        """Sends the transaction as one message. Its values are in its text, which PostgreSQL may log."""
        begin = f"BEGIN; SET LOCAL lock_timeout = '{self._wait_seconds}s'{_taking(lock, False)}"
        with self._engine.connect() as connection:
            driver: Any = connection.connection.driver_connection
            statements = (driver.with_values(self._sql_of(statement), row) for statement, (row,) in writes)
            text = "; ".join((begin, *statements, "COMMIT"))
            # After an error, the pool rolls the transaction back as it takes the connection.
            connection.exec_driver_sql(text, execution_options={"no_parameters": True})

    def begin_snapshot(self, long: bool) -> str:
        limits = _limits(0, 0) if long else _limits(self._wait_seconds, IDLE_READ_SECONDS)
        return f"BEGIN ISOLATION LEVEL REPEATABLE READ; {limits}"

    def begin_upkeep(self, wait_seconds: int) -> str:
        limits = _limits(wait_seconds, IDLE_READ_SECONDS)
        return f"BEGIN; {limits}; SELECT pg_advisory_xact_lock({_UPKEEP_LOCK})"

    def pause_appends(self, connection: Connection) -> None:
        connection.exec_driver_sql("LOCK TABLE events IN SHARE ROW EXCLUSIVE MODE")

    def wait_up_to(self, connection: Connection, seconds: float) -> None:
        driver_connection: Any = connection.connection.driver_connection
        driver_connection.silence_seconds = seconds

    def configure(self, connection: Connection) -> None:
        """Its lasting settings are the operator's."""

    def is_configured(self, connection: Connection) -> bool:
        return True

    def checkpoint(self) -> bool:
        return True


def _taking(lock: str | None, alone: bool) -> str:
    take = "pg_advisory_xact_lock" if alone else "pg_advisory_xact_lock_shared"
    return f"; SELECT {take}({crc32(lock.encode()) + _NAMED_LOCKS})" if lock else ""


def _limits(lock_seconds: int, idle_seconds: int) -> str:
    """How long a transaction waits for a lock, and PostgreSQL for its node. Zero is no limit.

    A node that vanishes halfway through a long statement doesn't count as idle, and only keepalives find it.
    """
    return (
        f"SET LOCAL lock_timeout = '{lock_seconds}s'; "
        f"SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s'; "
        f"SET LOCAL tcp_keepalives_idle = {IDLE_WRITE_SECONDS}"
    )
