"""Starting a daily game. A player's attempt at a day is a stream of one event, naming the ranked game."""

from sqlalchemy import Connection

from app.daily import embargo
from app.daily.deals import DailyDeal
from app.games.folds import Folded
from app.games.playing import own_game
from app.games.writing import append
from app.ids import new_id
from app.service import Service
from app.store import events
from replay import dealt
from replay.history.events import Fact
from replay.proof import daily

PREFIX = "attempt:"


@events.retried
def start_game(service: Service, player: str, deal: DailyDeal) -> tuple[Folded, bool]:
    """The game, and whether it is new."""
    with service.database.reading() as connection:
        first = ranked_game_id(connection, deal.variant, deal.date, player)
    if first and embargo.holds(service, deal.date):
        ranked_game = own_game(service, player, first)
        if not ranked_game.game.over:
            return ranked_game, False

    def claim(connection: Connection, new: Folded) -> None:
        if daily.day_of(new.last.at) != deal.date:  # midnight has passed since `ranked` was decided
            raise events.Conflict(new.id)
        stream = _stream(deal.variant, deal.date, player)
        events.extend(connection, stream, [], Fact("entered", {"game": new.id}), new.last.at)

    ranked = first is None and daily.day_of(service.clock()) == deal.date
    terms = daily.terms(deal.variant, deal.date, deal.seed, ranked)
    facts = [dealt(deal.variant, deal.seed, player, daily=terms)]
    return append(service, new_id(), None, facts, claim if ranked else None), True


def ranked_game_id(connection: Connection, variant: str, day: str, player: str) -> str | None:
    attempt = events.read(connection, _stream(variant, day, player))
    return attempt[0].data.get("game") if attempt else None


def _stream(variant: str, day: str, player: str) -> str:
    return f"{PREFIX}{variant}:{day}:{player}"
