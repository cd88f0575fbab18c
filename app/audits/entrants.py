"""The round that a game says it belongs to, as this server published it, and who entered it."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.daily import deals
from app.leagues.league import LEAGUE
from app.rounds.attempts import ATTEMPT, attempt_id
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
        round_, entrant = league.round(deal.round["number"]), league.seat_of.get(deal.player, "")
    else:
        round_, entrant = deals.find(connection, deal.variant, deal.day), deal.player
    return round_ and Entrant(round_, ATTEMPT.load(connection, attempt_id(round_, entrant)).state)
