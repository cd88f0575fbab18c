"""A league's tables: the leaderboard of one round, and the standings over the closed rounds."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Text, cast, func, select
from sqlalchemy.exc import SQLAlchemyError

from app.infrastructure.http.paging import Page, unknown_cursor
from app.infrastructure.long_work import LongWork
from app.infrastructure.store.database import Database
from app.infrastructure.times import Clock
from app.leagues import points
from app.leagues.commands import Membership
from app.leagues.decisions import MAX_SEATS
from app.leagues.league import League
from app.players.accounts import named, players
from app.rounds.leaderboard import entries
from app.rounds.round import Round
from app.seals.sealing import Sealer

CSV_COLUMNS = ("rank", "seat", "player", "points", "played", "won")
SCORES_PER_EVENT = 25
"""So many are added up in the time that an event takes to fold."""
_CURSOR = re.compile(f"seats-([0-9a-f]{{1,{MAX_SEATS // 4}}})")
_ATTEMPT = (
    entries.c.game
    + cast(entries.c.version, Text)
    + " "
    + cast(entries.c.void, Text)
    + func.coalesce(players.c.name, "")
)
_ATTEMPTS_AS_TEXT = select(func.aggregate_strings(_ATTEMPT, "\n")).outerjoin_from(
    entries, players, players.c.id == entries.c.player
)


@dataclass(frozen=True)
class Standings:
    database: Database
    sealer: Sealer
    long_work: LongWork
    clock: Clock

    def leaderboard_revision(self, member: Membership, round_: Round) -> object:
        """Changes whenever the round's leaderboard does, and takes one query and no ranking."""
        self.sealer.close_if_due(round_)
        attempts = _ATTEMPTS_AS_TEXT.filter(
            entries.c.league == member.id, entries.c.round_number == round_.terms.number
        )
        with self.database.reading() as connection:
            return len(member.league.changes), connection.scalar(attempts)

    def leaderboard_page(self, member: Membership, round_: Round, limit: int, after: str | None) -> Page:
        self.sealer.close_if_due(round_)
        league = member.league
        with self.database.reading() as connection:
            places = points.ranked(points.attempts_at(connection, member.id, round_.terms.number or 0))
        rows = [
            {**attempt._asdict(), "rank": rank, "points": earned, "seat": seat.id, "removed": seat.removed}
            for attempt, rank, earned in places
            if attempt.player in league.seat_of  # or they joined after the league was read
            for seat in [league.seats[league.seat_of[attempt.player]]]
        ]
        return self._page(league, rows, limit, after)

    def page(self, member: Membership, limit: int, after: str | None) -> Page:
        return self._page(member.league, self._standings(member), limit, after)

    def csv_file(self, member: Membership) -> bytes:
        text = io.StringIO()
        writer = csv.DictWriter(text, CSV_COLUMNS, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
        writer.writeheader()
        for row in self._with_names(self._standings(member)):
            writer.writerow({**row, "player": _as_text(row["player"]["name"] or "")})
        return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as another encoding

    def _standings(self, member: Membership) -> list[dict[str, Any]]:
        """Every seat on the roster, and any removed one that played."""
        league = member.league
        earned, played, won = Counter[str](), Counter[str](), Counter[str]()
        for scores in self._closed_rounds_scores(member):
            for player, score, is_win in json.loads(scores):
                seat_id = league.seat_of.get(player, "")
                earned[seat_id] += score
                played[seat_id] += 1
                won[seat_id] += is_win
        seats = [seat for seat in league.seats.values() if not seat.removed or played[seat.id]]
        ranks: dict[int, int] = {}
        return [
            {"rank": ranks.setdefault(earned[seat.id], place), "seat": seat.id, "removed": seat.removed}
            | {
                "player": seat.player,
                "points": earned[seat.id],
                "played": played[seat.id],
                "won": won[seat.id],
            }
            for place, seat in enumerate(sorted(seats, key=lambda seat: -earned[seat.id]), 1)
        ]

    def _closed_rounds_scores(self, member: Membership) -> list[str]:
        """Ranks and stores only a round that has no result yet, or has had a ruling since."""
        now, seats = self.clock(), len(member.league.seats)
        rounds = enumerate(member.league.rounds.values(), 1)
        closed = {number: round_ for number, round_ in rounds if round_.terms.closes_at <= now}
        self.long_work.charge(len(closed) * seats // SCORES_PER_EVENT)
        with self.database.reading() as connection:
            scores = {row.round_number: row.scores for row in points.valid_results(connection, member.id)}
        if missing := sorted(closed.keys() - scores.keys()):
            self.long_work.charge(len(missing) * seats // 2)
            for number in missing:
                self.sealer.close_if_due(closed[number])
            with self.database.reading() as connection:
                results = [points.result_of(connection, member.id, number) for number in missing]
            scores |= {result["round_number"]: result["scores"] for result in results}
            with suppress(SQLAlchemyError), self.database.writing() as connection:  # reading must go on
                for result in results:
                    points.store_result(connection, result)
        return [scores[number] for number in closed]

    def _page(self, league: League, rows: Sequence[dict[str, Any]], limit: int, after: str | None) -> Page:
        """The best rows that no earlier page had. The cursor has a bit for each seat that was shown.

        So however the rows move between two pages, none is repeated or missed.
        """
        if not (cursor := _CURSOR.fullmatch("seats-0" if after is None else after)):
            raise unknown_cursor()
        shown, bits = int(cursor[1], 16), {seat: 1 << index for index, seat in enumerate(league.seats)}
        rest = [row for row in rows if not shown & bits[row["seat"]]]
        shown |= sum(bits[row["seat"]] for row in rest[:limit])
        return {"items": self._with_names(rest[:limit]), "next": f"seats-{shown:x}" if rest[limit:] else None}

    def _with_names(self, rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
        with self.database.reading() as connection:
            people = named(connection, [row["player"] for row in rows])
        return [{**row, "player": people[row["player"]]} for row in rows]


def _as_text(name: str) -> str:
    """A spreadsheet takes a name that starts with no letter for a formula, a number or a date."""
    return name if not name or name[0].isalpha() else f"'{name}"
