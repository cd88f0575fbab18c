"""The use cases of a profile."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from app.contests.moderators import is_moderator
from app.contests.views import notices
from app.games import summaries
from app.infrastructure.store.database import Database
from app.leagues.views import LeagueViews
from app.players import accounts
from app.profile.statistics import statistics


@dataclass(frozen=True)
class Profiles:
    database: Database
    leagues: LeagueViews
    scrub: Callable[[], None]
    erasers: Sequence[Callable[[Connection, str], None]]
    """Each deletes what one table holds of a player."""

    def show(self, player: str) -> dict[str, Any]:
        waiting_rounds = self.leagues.waiting_rounds(player)
        with self.database.reading() as connection:
            return {
                **accounts.named(connection, [player])[player],
                "statistics": statistics(connection, player),
                "games": summaries.count(connection, player),
                "last_played": summaries.last_played(connection, player),
                "waiting_rounds": waiting_rounds,
                "moderator": is_moderator(connection, player),
                "contests": notices(connection, player),
            }

    def rename(self, player: str, name: str) -> None:
        with self.database.writing() as connection:
            accounts.set_name(connection, player, name)
        self.scrub()

    def erase(self, player: str) -> None:
        with self.database.writing() as connection:
            for erase in self.erasers:
                erase(connection, player)
        self.scrub()
