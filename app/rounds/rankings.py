"""Reading a leaderboard of wins, which may be huge: a page of it, and a player's own place."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, false, func, select, tuple_

from app.infrastructure.http.paging import page, unknown_cursor
from app.players.accounts import named
from app.replays.links import game_id_of
from app.rounds import leaderboard
from app.rounds.leaderboard import ORDERS, entries
from app.rounds.round import Round


@dataclass(frozen=True)
class Ranking:
    round: Round
    by: str
    clean: bool
    """Whether it leaves out the wins with a rewind."""

    def page(
        self, connection: Connection, player: str | None, limit: int, after: str | None
    ) -> dict[str, Any]:
        order = entries.c[ORDERS[self.by]]
        query = select(entries).where(*self._listed()).order_by(*order).limit(limit + 1)
        if after is not None:
            query = query.where(tuple_(*order) > self._key(self._entry_at(connection, after)))
        found = page(connection.execute(query).all(), limit, lambda entry: entry.replay)
        listed = found["items"]
        ranked = list(enumerate(listed, self._rank(connection, listed[0]) if after and listed else 1))
        if own := player and self._entry_of(connection, player):
            ranked.append((self._rank(connection, own), own))
        players = named(connection, [entry.player for _, entry in ranked])
        views = [{**entry._asdict(), "rank": rank, "player": players[entry.player]} for rank, entry in ranked]
        return {"items": views[: len(listed)], "next": found["next"], "you": views[-1] if own else None}

    def _entry_at(self, connection: Connection, slug: str) -> Row[Any]:
        game_id = game_id_of(connection, slug)
        entry = leaderboard.find(connection, game_id) if game_id else None
        if entry is None or (entry.variant, entry.date) != (self.round.variant, self.round.terms.name):
            raise unknown_cursor()
        return entry

    def _entry_of(self, connection: Connection, player: str) -> Row[Any] | None:
        """Looks it up without the ranking's filters, which would offer the database a worse index."""
        entry = connection.execute(
            select(entries).where(entries.c.player == player, *self._of_round())
        ).first()
        return entry if entry and not entry.void and not (self.clean and entry.rewinds) else None

    def _rank(self, connection: Connection, entry: Row[Any]) -> int:
        """Counts those ahead a column at a time: an index counts a range far faster than it compares rows."""
        ahead, tied = [], self._listed()
        for column, value in zip(entries.c[ORDERS[self.by]], self._key(entry), strict=True):
            ahead.append(select(func.count()).where(*tied, column < value).scalar_subquery())
            tied.append(column == value)
        return 1 + int(sum(connection.execute(select(*ahead)).one()))

    def _of_round(self) -> list[ColumnElement[bool]]:
        return [entries.c.variant == self.round.variant, entries.c.date == self.round.terms.name]

    def _listed(self) -> list[ColumnElement[bool]]:
        listed = [*self._of_round(), entries.c.void == false()]
        return [*listed, entries.c.rewinds == 0] if self.clean else listed

    def _key(self, entry: Row[Any]) -> tuple[Any, ...]:
        return tuple(entry._mapping[column] for column in ORDERS[self.by])


def daily_wins(connection: Connection, variant: str, player: str) -> dict[str, Row[Any]]:
    """A player's places on the days' leaderboards, by date, void ones too."""
    query = select(entries).where(entries.c.player == player, entries.c.variant == variant)
    return {entry.date: entry for entry in connection.execute(query) if ":" not in entry.date}
