"""The line that a game's hints follow. It is stored: two searches need not agree, and hints could loop."""

from contextlib import suppress
from itertools import accumulate

from app.games.folds import Folded
from app.service import Service
from app.store import events
from replay import Board, play
from replay.history.events import Fact
from replay.history.position import Position
from replay.rules.errors import BadMove

PREFIX = "plan:"


def planned(service: Service, folded: Folded) -> dict[Board, list[str]]:
    """Each board on the latest plan, with the moves that win from it."""
    with service.database.reading() as connection:
        latest = events.latest(connection, PREFIX + folded.id)
    # The reducer vouches for a plan. One that is damaged, or newer than `folded`, is as good as none.
    with suppress(LookupError, TypeError, AttributeError, BadMove):
        moves = latest[0].data["moves"].split()
        *boards, end = accumulate(moves, play, initial=folded.game.as_of(latest[0].data["position"]).board)
        if end.won:
            return {board: moves[made:] for made, board in enumerate(boards)}
    return {}


def adopt(service: Service, game_id: str, start: Position, moves: list[str]) -> None:
    """Of two plans made at once, either will do."""
    fact = Fact("solved", {"position": start.version, "moves": " ".join(moves)})
    with suppress(events.Conflict), service.database.writing() as connection:
        stream = PREFIX + game_id
        events.extend(connection, stream, events.latest(connection, stream), fact, service.clock())
