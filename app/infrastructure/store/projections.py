"""A projection is a table, and a pure function from the streams that share an id to that id's rows."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeAlias

from sqlalchemy import Column, Connection, Table, UpdateBase, bindparam, delete, tuple_, update

from app.infrastructure.store.database import Database, insert_into
from app.infrastructure.store.streams import Change, State, Stream
from app.infrastructure.store.writes import Write

Rows: TypeAlias = Sequence[Mapping[str, Any]]


class States:
    """The states of the streams that share an id. Each is loaded when it is first asked for."""

    def __init__(
        self, source: Connection | Database, stream_id: str, known: Mapping[Stream[Any], Any]
    ) -> None:
        self.id = stream_id
        self._source = source
        self._known = dict(known)

    def __getitem__(self, stream: Stream[State]) -> State:
        if stream not in self._known:
            source = self._source
            with source.reading() if isinstance(source, Database) else nullcontext(source) as connection:
                self._known[stream] = stream.load(connection, self.id).state
        state: State = self._known[stream]
        return state


@dataclass(frozen=True)
class Projection:
    root: Stream[Any]
    """The kind of stream whose ids it has rows for."""
    id_column: Column[str]
    """The column of its table that holds the streams' id."""
    rows: Callable[[States], Rows]
    follows: Mapping[Stream[Any], Collection[str] | None]
    """The streams that can change its rows, each with the types of event that do. None is any type."""
    keeps_least: tuple[str, ...] = ()
    """Where several ids offer a row for one key: the columns by which the least of them is kept."""
    updated_columns: tuple[str, ...] = ()
    """Where each id has one row from its first event on: the only columns that later events change."""

    @property
    def table(self) -> Table:
        return self.id_column.table

    @cached_property
    def has_one_row_an_id(self) -> bool:
        return self.table.primary_key.columns.keys() == [self.id_column.name]

    def is_changed_by(self, change: Change[Any]) -> bool:
        types = self.follows.get(change.after.stream, ())
        return types is None or any(event.type in types for event in change.events)

    def writes(self, dialect: str, states: States, *, is_new: bool) -> Iterator[Write]:
        """What brings an id's rows up to date. `is_new` says that its stream has just begun."""
        if not (self.has_one_row_an_id or self.keeps_least):  # the id may have fewer rows than it had
            yield Write(_delete(self.id_column), [{"stream_id": states.id}])
        rows = self.rows(states)
        if self.updated_columns and not is_new:
            changed = {name: rows[0][name] for name in self.updated_columns}
            yield Write(_update(self.id_column, self.updated_columns), [{**changed, "stream_id": states.id}])
        elif rows:
            yield Write(_upsert(dialect, self.table, self.keeps_least), rows)

    def put(self, connection: Connection, table: Table, rows: Rows) -> None:
        """Writes rows to `table`, its own or a copy, in place of any with the same key."""
        if rows:
            connection.execute(_upsert(connection.dialect.name, table, self.keeps_least), rows)


def differences(stored: Mapping[str, Any], expected: Mapping[str, Any]) -> str:
    """Where a row differs from the one that the events give, in words. Empty if it doesn't."""
    wrong = [column for column in expected if stored[column] != expected[column]]
    return ", and ".join(f"{name} {stored[name]} where the events give {expected[name]}" for name in wrong)


@cache
def _delete(id_column: Column[str]) -> UpdateBase:
    return delete(id_column.table).where(id_column == bindparam("stream_id"))


@cache
def _update(id_column: Column[str], columns: tuple[str, ...]) -> UpdateBase:
    values: dict[str, Any] = {name: bindparam(name) for name in columns}
    return update(id_column.table).where(id_column == bindparam("stream_id")).values(values)


@cache
def _upsert(dialect: str, table: Table, keeps_least: tuple[str, ...]) -> UpdateBase:
    insert = insert_into(dialect, table)
    if all(column.primary_key for column in table.c):
        return insert.on_conflict_do_nothing()
    is_less = tuple_(*(insert.excluded[name] for name in keeps_least)) < tuple_(*table.c[keeps_least])
    statement: UpdateBase = insert.on_conflict_do_update(
        index_elements=list(table.primary_key),
        set_={column.name: insert.excluded[column.name] for column in table.c if not column.primary_key},
        where=is_less if keeps_least else None,
    )
    return statement
