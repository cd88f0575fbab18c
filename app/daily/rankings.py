"""Reading a leaderboard: pages, a player's place, and streaks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, false, func, select, tuple_

from app.daily.leaderboard import entries
from replay.proof.daily import day_after

ORDERS = {
    "moves": (entries.c.moves, entries.c.elapsed_ms, entries.c.won_at, entries.c.replay),
    "time": (entries.c.elapsed_ms, entries.c.moves, entries.c.won_at, entries.c.replay),
}


class Streak(NamedTuple):
    current: int
    best: int


@dataclass(frozen=True)
class Ranking:
    variant: str
    date: str
    by: str
    clean: bool

    def entries_after(self, connection: Connection, last: Row[Any] | None, count: int) -> Sequence[Row[Any]]:
        query = select(entries).where(*self._listed()).order_by(*ORDERS[self.by]).limit(count)
        return connection.execute(
            query.where(tuple_(*ORDERS[self.by]) > self._key(last)) if last else query
        ).all()

    def entry_of(self, connection: Connection, player: str) -> Row[Any] | None:
        """Found by the player alone, which leaves the database no worse index to choose."""
        mine = (entries.c.player == player, entries.c.variant == self.variant, entries.c.date == self.date)
        entry = connection.execute(select(entries).where(*mine)).first()
        return entry if entry and not entry.void and not (self.clean and entry.rewinds) else None

    def rank(self, connection: Connection, entry: Row[Any]) -> int:
        """Counted a column at a time: an index counts a plain range far faster than it compares rows."""
        ahead, tied = [], self._listed()
        for column, value in zip(ORDERS[self.by], self._key(entry), strict=True):
            ahead.append(select(func.count()).where(*tied, column < value).scalar_subquery())
            tied.append(column == value)
        return 1 + int(sum(connection.execute(select(*ahead)).one()))

    def _listed(self) -> list[ColumnElement[bool]]:
        listed = [entries.c.variant == self.variant, entries.c.date == self.date, entries.c.void == false()]
        return [*listed, entries.c.rewinds == 0] if self.clean else listed

    def _key(self, entry: Row[Any]) -> tuple[Any, ...]:
        return tuple(entry._mapping[column] for column in ORDERS[self.by])


def days_won(connection: Connection, variant: str, player: str) -> dict[str, Row[Any]]:
    """By date, void wins too."""
    query = select(entries).where(entries.c.player == player, entries.c.variant == variant)
    return {entry.date: entry for entry in connection.execute(query)}


def streak(won: dict[str, Row[Any]], today: str) -> Streak:
    """Days running with a win that stands. Today doesn't break it before it is over."""
    running: dict[str, int] = {}
    for day in sorted(day for day, entry in won.items() if not entry.void):
        running[day] = running.get(day_after(day, -1), 0) + 1
    return Streak(
        running.get(today) or running.get(day_after(today, -1), 0), max(running.values(), default=0)
    )
