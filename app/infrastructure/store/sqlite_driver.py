"""Running a move's few statements on SQLite's own connection. It spares SQLAlchemy's work on each."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import cast

from sqlalchemy import ClauseElement, Engine, exc
from sqlalchemy.dialects import sqlite


@contextmanager
def driver_connection(engine: Engine) -> Iterator[sqlite3.Connection]:
    """One of the engine's connections. Its outages are raised as the engine would raise them."""
    try:
        pooled = engine.raw_connection()
        try:
            yield cast(sqlite3.Connection, pooled.driver_connection)
        finally:
            pooled.close()  # which rolls back
    except sqlite3.OperationalError as error:
        raise exc.OperationalError(None, None, error) from error


@cache
def sql_of(statement: ClauseElement) -> str:
    """A constant statement's text. Each of its values must be a named parameter that needs no conversion."""
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))
