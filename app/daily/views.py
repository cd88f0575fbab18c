"""Daily deals as the API shows them: one day, and a player's calendar."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row

from app.daily import deals
from app.games import summaries
from app.games.views import GameViews
from app.infrastructure.http.paging import page
from app.infrastructure.problems import Damaged
from app.infrastructure.store.database import Database
from app.rounds.attempts import ATTEMPT, attempt_id
from app.rounds.commands import Rounds
from app.rounds.rankings import daily_wins
from app.rounds.round import Round
from replay.proof.daily import day_after


@dataclass(frozen=True)
class DailyViews:
    database: Database
    rounds: Rounds
    games: GameViews

    def deal(self, deal: Round) -> dict[str, Any]:
        return {**self.rounds.view(deal), "date": deal.terms.name}

    def calendar(
        self, variant: str, today: str, player: str | None, limit: int, after: str | None
    ) -> dict[str, Any]:
        before, days = min(after or day_after(today), day_after(today)), []
        with self.database.reading() as connection:
            won = daily_wins(connection, variant, player) if player else {}
            found = page(deals.days_dealt(connection, variant, before, limit + 1), limit, str)
            for day in found["items"]:
                with suppress(Damaged):  # it fails alone, when it is asked for
                    days.append(self._day(connection, variant, day, player, won.get(day)))
        return {"items": days, "next": found["next"], "streak": _streak(won, today) if player else None}

    def _day(
        self, connection: Connection, variant: str, day: str, player: str | None, win: Row[Any] | None
    ) -> dict[str, Any]:
        deal = deals.find(connection, variant, day)
        assert deal
        game_id = player and ATTEMPT.load(connection, attempt_id(deal, player)).state
        game = summaries.find(connection, game_id) if game_id else None
        return {
            **self.deal(deal),
            "game": self.games.summary(game) if game else None,
            "replay": win.replay if win else None,
            "void": bool(win and win.void),
        }


def _streak(won: dict[str, Row[Any]], today: str) -> dict[str, int]:
    """Days in a row with a win that stands. Today doesn't break it before it is over."""
    running: dict[str, int] = {}
    for day in sorted(day for day, entry in won.items() if not entry.void):
        running[day] = running.get(day_after(day, -1), 0) + 1
    current = running.get(today) or running.get(day_after(today, -1), 0)
    return {"current": current, "best": max(running.values(), default=0)}
