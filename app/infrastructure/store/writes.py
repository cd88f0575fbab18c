"""A write as a value, so that all of a transaction's can be worked out before it begins."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, UpdateBase


class Write(NamedTuple):
    statement: UpdateBase
    """One of a few constants, so that it is compiled once."""
    rows: Sequence[Mapping[str, Any]]
    """Its parameters, for each time that it is run."""


def run(connection: Connection, writes: Iterable[Write]) -> None:
    for statement, rows in writes:
        connection.execute(statement, rows)
