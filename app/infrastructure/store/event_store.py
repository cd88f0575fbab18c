"""The one way that any stream changes: load it, decide, and append with all that follows from that."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar

from sqlalchemy import Connection, select

from app.infrastructure.problems import Problem
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from app.infrastructure.store.deadlines import Deadline, TooLate
from app.infrastructure.store.projections import Projection, States
from app.infrastructure.store.streams import Change, Folded, State, Stream
from app.infrastructure.times import Clock
from replay.history.events import Fact

P = ParamSpec("P")
R = TypeVar("R")

ATTEMPTS = 20

Decide: TypeAlias = Callable[[State], Sequence[Fact]]
"""A pure function that gives the facts to append, or none, or raises a refusal."""
Alongside: TypeAlias = Callable[[Connection], object]
"""Writes to erasable tables, in the events' transaction."""


class Consequence(NamedTuple):
    """A change of another stream that is stored with the events that caused it."""

    stream: Stream[Any]
    id: str
    decide: Decide[Any]


def retried(use_case: Callable[P, R]) -> Callable[P, R]:
    """Runs it again when it loses a race to append, so that it decides on what the winner wrote."""

    @wraps(use_case)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        for _ in range(ATTEMPTS):
            with suppress(events.Conflict):
                return use_case(*args, **kwargs)
        raise Problem("unavailable", "Too many people are changing this at once. Try again in a moment.")

    return run


@dataclass(frozen=True)
class EventStore:
    database: Database
    clock: Clock
    projections: Sequence[Projection] = ()
    reactions: Mapping[Stream[Any], Sequence[Callable[[Any], Consequence | None]]] = field(
        default_factory=dict
    )
    """By kind of stream: functions from the stream, as an append leaves it, to what follows from that."""

    def state(self, stream: Stream[State], stream_id: str) -> State:
        return self._load(stream, stream_id).state

    @retried
    def change(
        self, stream: Stream[State], stream_id: str, decide: Decide[State], alongside: Alongside | None = None
    ) -> State:
        """Loads a stream, appends what `decide` gives, and returns the state after that."""
        before = self._load(stream, stream_id)
        facts = decide(before.state)
        return self.append(before.extended(facts, self.clock()), alongside).state if facts else before.state

    def append(
        self,
        change: Change[State],
        alongside: Alongside | None = None,
        also: Consequence | None = None,
        by: Deadline | None = None,
    ) -> Folded[State]:
        """Stores all of it, `also` too, or none. Raises `events.Conflict` if the stream has moved on."""
        in_time = by.not_passed(self.clock) if by else None
        try:
            with self.database.writing(by.stream if by else None) as connection:
                self._write(connection, change, {}, also, in_time)
                if alongside:
                    alongside(connection)
        except events.Conflict:
            if in_time and not self._holds(in_time):
                raise TooLate from None
            raise
        return change.after

    def close(self, first: Change[Any]) -> None:
        """Begins a deadline's stream, after the writes that are in time. Raises `events.Conflict`."""
        with self.database.writing(first.after.name, alone=True) as connection:
            self._write(connection, first, {})

    def _holds(self, condition: events.Condition) -> bool:
        with self.database.reading() as connection:
            return bool(connection.scalar(select(condition.clause), condition.values))

    def _load(self, stream: Stream[State], stream_id: str) -> Folded[State]:
        with self.database.reading() as connection:
            return stream.load(connection, stream_id)

    def _write(
        self,
        connection: Connection,
        change: Change[Any],
        known: dict[Stream[Any], Any],
        also: Consequence | None = None,
        only_if: events.Condition | None = None,
    ) -> None:
        """`known` has the states of the streams with the same id that this transaction has written."""
        before, new, after = change
        events.append(connection, after.name, new, before.last, only_if)
        known = {**known, after.stream: after.state}
        reactions = self.reactions.get(after.stream, ())
        for consequence in filter(None, [also, *(react(after) for react in reactions)]):
            other = consequence.stream.load(connection, consequence.id)
            if facts := consequence.decide(other.state):
                self._write(
                    connection, other.extended(facts, new[-1].at), known if other.id == after.id else {}
                )
        for projection in self.projections:
            if projection.is_changed_by(change):
                projection.update(connection, States(connection, after.id, known))
