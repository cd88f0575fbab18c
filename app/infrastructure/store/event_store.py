"""The one way that any stream changes: load it, decide, and append with all that follows from that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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
from app.infrastructure.store.writes import Write, run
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
    def again(*args: P.args, **kwargs: P.kwargs) -> R:
        for _ in range(ATTEMPTS):
            with suppress(events.Conflict):
                return use_case(*args, **kwargs)
        raise Problem("unavailable", "Too many people are changing this at once. Try again in a moment.")

    return again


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
        only_if: events.Condition | None = None,
    ) -> Folded[State]:
        """Stores all of it, `also` too, or none. Raises `Conflict` if it is stale or `only_if` fails."""
        in_time, lock = (by.not_passed(self.clock), by.stream) if by else (None, None)
        writes = list(self._writes(change, {}, also, (in_time, only_if)))
        try:
            with events.as_conflict(change.after.name):
                if _is_routine(change, writes) and not alongside:
                    self.database.commit_at_once(writes, lock)
                else:
                    with self.database.writing(lock) as connection:
                        run(connection, writes)
                        if alongside:
                            alongside(connection)
        except events.Conflict:
            if in_time and not self._holds(in_time):
                raise TooLate from None
            raise
        return change.after

    def close(self, first: Change[Any]) -> None:
        """Begins a deadline's stream, after the writes that are in time. Raises `events.Conflict`."""
        name, writes = first.after.name, list(self._writes(first, {}))
        with self.database.writing(name, alone=True) as connection, events.as_conflict(name):
            run(connection, writes)

    def _holds(self, condition: events.Condition) -> bool:
        with self.database.reading() as connection:
            return bool(connection.scalar(select(condition.clause), condition.values))

    def _load(self, stream: Stream[State], stream_id: str) -> Folded[State]:
        with self.database.reading() as connection:
            return stream.load(connection, stream_id)

    def _writes(
        self,
        change: Change[Any],
        changed: dict[str, dict[Stream[Any], Any]],
        also: Consequence | None = None,
        conditions: Sequence[events.Condition | None] = (),
    ) -> Iterator[Write]:
        """A change and all that follows from it. `changed` gathers the streams' new states, by id."""
        before, new, after = change
        yield from events.inserts(after.name, new, before.last, *conditions)
        changed.setdefault(after.id, {})[after.stream] = after.state
        reactions = self.reactions.get(after.stream, ())
        for consequence in filter(None, [also, *(react(after) for react in reactions)]):
            other = self._load(consequence.stream, consequence.id)
            if facts := consequence.decide(other.state):
                yield from self._writes(other.extended(facts, new[-1].at), changed)
        states, dialect = States(self.database, after.id, changed[after.id]), self.database.engine.name
        for projection in self.projections:
            if projection.is_changed_by(change):
                yield from projection.writes(dialect, states, is_new=before.last is None)


def _is_routine(change: Change[Any], writes: Sequence[Write]) -> bool:
    """Whether `Database.commit_at_once` can take it."""
    is_later = change.before.last is not None
    return change.after.stream.commits_at_once and is_later and all(len(write.rows) == 1 for write in writes)
