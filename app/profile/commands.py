"""The use cases of a profile."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from app.contests.moderators import NAME_RESETS, is_moderator
from app.contests.views import ContestViews
from app.games import summaries
from app.infrastructure.problems import Damaged
from app.infrastructure.store.database import Database
from app.leagues import applicants, league_texts
from app.leagues.commands import Leagues, Membership
from app.leagues.views import LeagueViews, applications_of
from app.players import accounts, passkeys, refused_names, tokens
from app.profile.statistics import statistics


@dataclass(frozen=True)
class Profiles:
    database: Database
    contests: ContestViews
    leagues: Leagues
    league_views: LeagueViews
    scrub: Callable[[], None]
    erasers: Sequence[Callable[[Connection, str], None]]
    """Each deletes what one table holds of a player."""

    def show(self, player: str) -> dict[str, Any]:
        memberships = self.leagues.memberships(player)
        news = {
            "waiting_rounds": self.league_views.waiting_rounds(memberships),
            **self.contests.notices(player, memberships),
            "duties": [*self._duties(memberships)],
        }
        with self.database.reading() as connection:
            return {
                **accounts.named(connection, [player])[player],
                "statistics": statistics(connection, player),
                "games": summaries.count(connection, player),
                "last_played": summaries.last_played(connection, player),
                "moderator": is_moderator(connection, player),
                "name_reset_at": _name_reset_at(connection, player),
                "passkeys": len(passkeys.of_player(connection, player)),
                "links": sum(token.link for token in tokens.of_player(connection, player)),
                "leagues": len(memberships),
                "applications": applications_of(connection, player),
                **news,
            }

    def rename(self, player: str, name: str) -> None:
        with self.database.writing() as connection:
            refused_names.refuse_if_listed(connection, player, name)
            accounts.set_name(connection, player, name)
        self.scrub()

    def erase(self, player: str) -> None:
        with self.database.writing() as connection:
            for erase in self.erasers:
                erase(connection, player)
        self.scrub()

    def _duties(self, memberships: Sequence[Membership]) -> Iterator[dict[str, Any]]:
        """What waits for an organiser, in each league where anything does."""
        for member in (each for each in memberships if each.seat.organiser and not each.league.closed):
            queue = self.contests.queue_of(member)
            with self.database.reading() as connection:
                applied = [row.at for row in applicants.waiting(connection, member.id)]
                league = league_texts.named_league(connection, member.id)
            if times := [*applied, *queue]:
                yield {
                    "league": league,
                    "applicants": len(applied),
                    "contests": len(queue),
                    "latest_at": max(times),
                }


def _name_reset_at(connection: Connection, player: str) -> int | None:
    try:
        return NAME_RESETS.load(connection, player).state
    except Damaged:
        return None
