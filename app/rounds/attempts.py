"""An attempt at a round is a stream of one event, which names the entrant's one ranked game.

An entrant is a player in a daily deal, and a seat in a league.
"""

from heapq import merge

from sqlalchemy import ColumnElement, Connection, func, select

from app.infrastructure.store.events import Conflict, events, firsts
from app.infrastructure.store.streams import Stream
from app.rounds.round import Round
from replay.history.events import Fact

ATTEMPT = Stream[str | None]("attempt:", lambda _, event: event.data["game"])


def attempt_id(round_: Round, entrant: str) -> str:
    return f"{round_.id}:{entrant}"


def ranked_game(connection: Connection, round_: Round, entrant: str) -> str | None:
    """The id of the game that the entrant entered the round with."""
    return ATTEMPT.load(connection, attempt_id(round_, entrant)).state


def enter(first_game: str | None, game_id: str) -> list[Fact]:
    if first_game:
        raise Conflict  # another request was first, and a retry finds its game
    return [Fact("entered", {"game": game_id})]


def count_attempts(connection: Connection, round_: Round, at_most: int) -> int:
    some = select(events.c.stream).where(_of_round(round_)).limit(at_most).subquery()
    return connection.execute(select(func.count()).select_from(some)).scalar_one()


def entered_games(connection: Connection, round_: Round) -> list[str]:
    """The ids of the round's ranked games, in order. One long sort would hold up the other threads."""
    pages, after = [], ""
    while page := firsts(connection, _of_round(round_, after), limit=2000):
        pages.append(sorted(str(entered.data.get("game")) for _, entered in page))
        after = page[-1][0]
    return list(dict.fromkeys(merge(*pages)))


def _of_round(round_: Round, after: str = "") -> ColumnElement[bool]:
    prefix = ATTEMPT.prefix + round_.id
    return (events.c.stream > (after or f"{prefix}:")) & (events.c.stream < f"{prefix};")  # ";" follows ":"
