"""An attempt at a round is a stream of one event, which names the entrant's one ranked game.

An entrant is a player in a daily deal, and a seat in a league.
"""

from app.infrastructure.store.events import Conflict
from app.infrastructure.store.streams import Stream
from app.rounds.round import Round
from replay.history.events import Fact

ATTEMPT = Stream[str | None]("attempt:", lambda _, event: event.data["game"])


def attempt_id(round_: Round, entrant: str) -> str:
    return f"{round_.variant}:{round_.terms.name}:{entrant}"


def enter(first_game: str | None, game_id: str) -> list[Fact]:
    if first_game:
        raise Conflict  # another request was first, and a retry finds its game
    return [Fact("entered", {"game": game_id})]
