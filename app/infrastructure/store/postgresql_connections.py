"""Connections to PostgreSQL that close themselves when the server is silent or read-only.

A closed connection is all that the code above has to recognise: SQLAlchemy then replaces its whole pool.
"""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import ReadOnlySqlTransaction

from app.infrastructure.problems import CannotStart

T = TypeVar("T")

SILENCE_SECONDS = 5
"""Longer than the wait for a lock, which PostgreSQL ends by itself."""


class Silence(psycopg.OperationalError):
    """The server has stopped answering. TCP can't tell, as a frozen server's kernel still acknowledges."""


class WatchedConnection(psycopg.Connection[Any]):
    silence_seconds: float = SILENCE_SECONDS

    @cached_property
    def with_values(self) -> Callable[[str, Mapping[str, Any]], str]:
        """A function that gives a statement with its values quoted into it."""
        return psycopg.ClientCursor(self).mogrify

    def wait(self, gen: PQGen[T], *_: Any, **__: Any) -> T:
        """Runs one exchange with the server. psycopg sends every statement through here."""
        try:
            return super().wait(self._until_silence(gen), self.silence_seconds)
        except Silence:
            self.close()  # and never cancel, which would show a COMMIT to readers before a standby has it
            raise
        except ReadOnlySqlTransaction:
            self.close()  # inside its transaction, so that PgBouncer drops its own connection too
            raise

    def _until_silence(self, exchange: PQGen[T]) -> PQGen[T]:
        """psycopg resumes an exchange with what its socket is ready for: nothing, if the interval ran out."""
        try:
            wanted = next(exchange)
            while ready := (yield wanted):
                wanted = exchange.send(ready)
        except StopIteration as done:
            result: T = done.value
            return result
        raise Silence(f"PostgreSQL has not answered for {self.silence_seconds} seconds.")


def connect(parameters: dict[str, Any], wait_seconds: int) -> WatchedConnection:
    """`parameters` are the URL's."""
    timeout = os.environ.get("PGCONNECT_TIMEOUT", wait_seconds)
    defaults: dict[str, Any] = {"connect_timeout": timeout, "tcp_user_timeout": 10_000}
    # A prepared statement belongs to a session, and PgBouncer gives each transaction any session.
    fixed: dict[str, Any] = {"autocommit": True, "prepare_threshold": None, "client_encoding": "UTF8"}
    connection = WatchedConnection.connect(**(defaults | parameters | fixed))
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise CannotStart(
            f"The database's encoding is {encoding}, and players' names need UTF8. Make one with "
            "`createdb --encoding UTF8 --template template0`, and move any games there with pg_dump."
        )
    return connection
