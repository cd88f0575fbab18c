"""Daily deals as the API shows them: one day, and a player's calendar."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row

from app.daily import deals
from app.games import summaries
from app.games.embargo import Embargo
from app.games.views import GameViews
from app.infrastructure.http.paging import page
from app.infrastructure.problems import Damaged
from app.infrastructure.store.database import Database
from app.rounds.attempts import ranked_game
from app.rounds.leaderboard import ContestMarks
from app.rounds.rankings import Ranking, daily_wins
from app.rounds.round import Round
from app.seals.sealing import Sealer
from replay.proof.daily import day_after


@dataclass(frozen=True)
class DailyViews:
    database: Database
    games: GameViews
    sealer: Sealer
    embargo: Embargo
    contest_marks: ContestMarks

    def deal(self, deal: Round) -> dict[str, Any]:
        return {**deal.view(self.embargo), "date": deal.terms.name}

    def leaderboard(
        self, ranking: Ranking, player: str | None, limit: int, after: str | None
    ) -> dict[str, Any]:
        self.sealer.close_if_due(ranking.round)
        with self.database.snapshot() as connection:
            return ranking.page(connection, self.contest_marks, player, limit, after)

    def calendar(
        self, variant: str, today: str, player: str | None, limit: int, after: str | None
    ) -> dict[str, Any]:
        before, days = min(after or day_after(today), day_after(today)), []
        with self.database.reading() as connection:
            won = daily_wins(connection, variant, player) if player else {}
            found = page(deals.days_dealt(connection, variant, before, limit + 1), limit, str)
            practice = summaries.practice_games(connection, player, variant, found["items"]) if player else []
            for day in found["items"]:
                with suppress(Damaged):
                    days.append(self._day(connection, variant, day, player, won.get(day), practice))
            streak = (
                _streak(won, self._days_left_to_win(connection, variant, today, player)) if player else None
            )
        return {"items": days, "next": found["next"], "streak": streak}

    def _day(
        self,
        connection: Connection,
        variant: str,
        day: str,
        player: str | None,
        win: Row[Any] | None,
        practice: Sequence[Row[Any]],
    ) -> dict[str, Any]:
        deal = deals.find(connection, variant, day)
        assert deal
        practice = [game for game in practice if game.daily == day]
        games = {
            "game": _ranked_summary(connection, deal, player),
            "practice": practice[-1] if practice else None,
            "best_practice": min(
                (g for g in practice if g.status == "won"), key=lambda g: g.moves, default=None
            ),
        }
        return {
            **self.deal(deal),
            **{name: game and self.games.summary(connection, game) for name, game in games.items()},
            "replay": win.replay if win else None,
            "void": bool(win and win.void),
        }

    def _days_left_to_win(self, connection: Connection, variant: str, today: str, player: str) -> list[str]:
        """Today, and yesterday until its close if the player's ranked game of it is in play."""
        with suppress(Damaged):
            deal = deals.find(connection, variant, day_after(today, -1))
            if deal and self.embargo.holds(deal.terms.closes_at):
                game = _ranked_summary(connection, deal, player)
                if game and game.status == "playing":
                    return [today, deal.terms.name]
        return [today]


def _ranked_summary(connection: Connection, deal: Round, player: str | None) -> Row[Any] | None:
    game_id = player and ranked_game(connection, deal, player)
    return summaries.find(connection, game_id) if game_id else None


def _streak(won: dict[str, Row[Any]], left_to_win: list[str]) -> dict[str, int]:
    """Days in a row with a win that stands. A day that can still be won neither counts nor breaks it."""
    placed = {day for day, entry in won.items() if not entry.void}
    running: dict[str, int] = {}
    for day in sorted({*placed, *left_to_win}):
        running[day] = running.get(day_after(day, -1), 0) + (day in placed)
    return {"current": running[max(left_to_win)], "best": max(running.values())}
