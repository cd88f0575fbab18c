"""The one table of record. Its key, (stream, version), is the concurrency check."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Integer, Table, Text, bindparam, func, insert, select
from sqlalchemy.exc import IntegrityError, OperationalError

from app.infrastructure.problems import Damaged
from app.infrastructure.store.database import metadata
from replay.history.events import Event
from replay.proof.hashing import canonical
from replay.rules.tuples import maker

events = Table(
    "events",
    metadata,
    Column("stream", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("type", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("hash", Text, nullable=False),
)

_event = maker(Event)

_LAST_VERSION = 2**31 - 1
_APPEND = insert(events)
_APPEND_AFTER = (
    insert(events)
    .from_select(
        list(events.c),
        select(*(bindparam(column.name, type_=column.type) for column in events.c))
        .where(events.c.stream == bindparam("stream"), events.c.version == bindparam("last_version"))
        .where(events.c.hash == bindparam("last_hash")),
    )
    .execution_options(preserve_rowcount=True)
)
_READ = (
    select(events.c.version, events.c.type, events.c.data, events.c.at, events.c.hash)
    .where(events.c.stream == bindparam("stream"))
    .where(events.c.version.between(bindparam("first"), bindparam("last")))
    .order_by(events.c.version)
)


class Conflict(Exception):
    """Someone else appended to the stream first. The transaction is lost."""


def append(connection: Connection, stream: str, new: Sequence[Event], after: Event | None = None) -> None:
    """Inserts events, or raises `Conflict`. `after` must be stored: a restored backup may lack it."""
    rows = [row_for(stream, event) for event in new]
    try:
        if after:
            first = {**rows.pop(0), "last_version": after.version, "last_hash": after.hash}
            if not connection.execute(_APPEND_AFTER, first).rowcount:
                raise Conflict(stream)
        if rows:
            connection.execute(_APPEND, rows)
    except IntegrityError as error:
        raise Conflict(stream) from error


def row_for(stream: str, event: Event) -> dict[str, Any]:
    return {**event._asdict(), "stream": stream, "data": canonical(event.data).decode()}


def read(connection: Connection, stream: str, first: int = 1, last: int = _LAST_VERSION) -> list[Event]:
    """The stored events, unchecked: `streams.py` checks and folds them."""
    try:
        rows = connection.execute(_READ, {"stream": stream, "first": first, "last": last}).all()
    except OperationalError as error:
        if "decode to UTF-8" not in str(error.orig):  # SQLite stores any bytes, and that is no outage
            raise
        raise Damaged(
            stream, f"The history of {stream} is damaged: it holds bytes that aren't text."
        ) from None
    return [_event((version, kind, _decode(data), at, digest)) for version, kind, data, at, digest in rows]


def latest(connection: Connection, stream: str) -> list[Event]:
    """The stream's last event alone, or nothing."""
    version = connection.scalar(select(func.max(events.c.version)).where(events.c.stream == stream))
    return read(connection, stream, version, version) if version else []


def count_streams(connection: Connection) -> int:
    return connection.execute(select(func.count(events.c.stream.distinct()))).scalar_one()


def streams(connection: Connection) -> Iterator[str]:
    """Every stream's name, in order, with one look into the key for each."""
    following, name = select(func.min(events.c.stream)).where(events.c.stream > bindparam("name")), ""
    while name := connection.scalar(following, {"name": name}):
        yield name


@lru_cache(maxsize=4096)
def _decode(text: str) -> Mapping[str, Any]:
    """Parses an event's data, which most events share. Damage is left for the chain check to name."""
    try:
        data = json.loads(text)
    except (ValueError, TypeError, RecursionError):
        data = None
    return data if isinstance(data, dict) else {"unreadable": str(text)}
