"""Leagues as their members see them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from app.games import summaries
from app.games.embargo import Embargo
from app.infrastructure.http.paging import Page, page_of
from app.infrastructure.problems import Problem
from app.infrastructure.store.database import Database
from app.leagues.commands import Leagues, Membership
from app.leagues.league import HANDED_OVER, League
from app.leagues.members import leagues_of
from app.players import texts
from app.players.accounts import named
from app.rounds.attempts import ranked_game
from app.rounds.round import Round


@dataclass(frozen=True)
class LeagueViews:
    database: Database
    leagues: Leagues
    embargo: Embargo

    def league(self, member: Membership) -> dict[str, Any]:
        roster = member.league.roster
        with self.database.reading() as connection:
            people = named(connection, [seat.player for seat in roster])
            name = _name(connection, member.id)
        seats = [{**seat._asdict(), "player": people[seat.player]} for seat in roster]
        return {"id": member.id, "name": name, "seats": seats, "your_seat": member.seat.id}

    def leagues_page(self, player: str, limit: int, after: str | None) -> Page:
        found = page_of({member.id: member for member in self._memberships(player)}, limit, after)
        return {"items": [self.league(member) for member in found["items"]], "next": found["next"]}

    def invitation(self, code: str) -> dict[str, Any]:
        league_id, seat = self.leagues.invited_to(code)
        with self.database.reading() as connection:
            holder = seat and named(connection, [seat.player])[seat.player]
            return {"league": {"id": league_id, "name": _name(connection, league_id)}, "seat_of": holder}

    def changes_page(self, member: Membership, limit: int, after: str | None) -> Page:
        found = page_of({str(event.version): event for event in member.league.changes[::-1]}, limit, after)
        holders = _holders_replaced(member.league)
        changes = [
            {
                "by": None,
                **event.data,
                "kind": event.type,
                "at": event.at,
                "replaced": holders.get(event.version),
            }
            for event in found["items"]
        ]
        roles = ("player", "by", "replaced")
        with self.database.reading() as connection:
            people = named(connection, {change[role] for change in changes for role in roles} - {None})
        items = [change | {role: people.get(change[role]) for role in roles} for change in changes]
        return {"items": items, "next": found["next"]}

    def round(self, member: Membership, round_: Round) -> dict[str, Any]:
        return {**round_.view(self.embargo), "game": self._own_attempt(member, round_)}

    def _own_attempt(self, member: Membership, round_: Round) -> dict[str, Any] | None:
        """The id and status of the seat's game. The id is for the player who played it."""
        with self.database.reading() as connection:
            game_id = ranked_game(connection, round_, member.seat.id)
            game = summaries.find(connection, game_id) if game_id else None
        return game and {"id": game.id if game.player == member.seat.player else None, "status": game.status}

    def waiting_rounds(self, player: str) -> list[dict[str, Any]]:
        """The open rounds that the player has yet to begin or to end, the first to close first."""
        waiting, now = [], self.embargo.clock()
        for member in self._memberships(player):
            for round_ in member.league.rounds.values():
                if round_.terms.opens_at <= now < round_.terms.closes_at:
                    with suppress(Problem):
                        game = self._own_attempt(member, round_)
                        if game is None or (game["id"] and game["status"] == "playing"):
                            waiting.append(self._waiting(member, round_, begun=game is not None))
        return sorted(waiting, key=lambda view: view["closes_at"])

    def _waiting(self, member: Membership, round_: Round, begun: bool) -> dict[str, Any]:
        with self.database.reading() as connection:
            league = {"id": member.id, "name": _name(connection, member.id)}
        return {**round_.terms._asdict(), "league": league, "variant": round_.variant, "begun": begun}

    def _memberships(self, player: str) -> list[Membership]:
        with self.database.reading() as connection:
            league_ids = leagues_of(connection, player)
        found = []
        for league_id in league_ids:
            with suppress(Problem):  # skips a damaged league
                found.append(self.leagues.membership(player, league_id))
        return found


def _holders_replaced(league: League) -> dict[int, str]:
    """By the version of each hand-over, the player who lost the seat."""
    holders: dict[str, str] = {}
    replaced = {}
    for event in league.changes:
        if event.type == HANDED_OVER:
            replaced[event.version] = holders[event.data["seat"]]
        holders[event.data["seat"]] = event.data["player"]
    return replaced


def _name(connection: Connection, league_id: str) -> str | None:
    return texts.read(connection, [league_id]).get(league_id)
