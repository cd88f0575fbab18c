"""The round that a game says it belongs to, as this server published it, and who entered it."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.daily import deals
from app.leagues.league import LEAGUE, League
from app.rounds.attempts import ranked_game
from app.rounds.round import Round
from replay import Game


class Entrant(NamedTuple):
    round: Round
    ranked_game: str | None
    """The id of the game that its player, or their seat, entered the round with."""


def entrant_of(connection: Connection, game: Game) -> Entrant | None:
    """None if there is no such round. Raises `Damaged`."""
    deal = game.deal
    if deal.round:
        league = LEAGUE.load(connection, deal.round["league"]).state
        return league_entrant(connection, league, deal.round["number"], deal.player)
    return daily_entrant(connection, deal.variant, deal.day, deal.player) if deal.day else None


def league_entrant(connection: Connection, league: League, number: int, player: str) -> Entrant | None:
    round_ = league.round(number)
    return round_ and Entrant(round_, ranked_game(connection, round_, league.seat_of.get(player, "")))


def daily_entrant(connection: Connection, variant: str, day: str, player: str) -> Entrant | None:
    round_ = deals.find(connection, variant, day)
    return round_ and Entrant(round_, ranked_game(connection, round_, player))
