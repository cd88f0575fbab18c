"""A player's attempt at a round is a stream of one event, which names their ranked game."""

from app.games.game_cache import StoredGame
from app.infrastructure.store.event_store import Consequence
from app.infrastructure.store.events import Conflict
from app.infrastructure.store.streams import Stream
from replay import Game
from replay.history.events import Fact

ATTEMPT = Stream[str | None]("attempt:", lambda _, event: event.data["game"])


def attempt_id(variant: str, round_name: str | None, player: str) -> str:
    return f"{variant}:{round_name}:{player}"


def attempt_of(game: Game) -> str:
    return attempt_id(game.deal.variant, game.deal.day, game.deal.player)


def claim_attempt(game: StoredGame) -> Consequence | None:
    """Follows the deal of a ranked game, which is stored only if its player has no other in the round."""

    def enter(first_game: str | None) -> list[Fact]:
        if first_game:
            raise Conflict
        return [Fact("entered", {"game": game.id})]

    just_dealt = game.version == 1 and game.state.deal.ranked
    return Consequence(ATTEMPT, attempt_of(game.state), enter) if just_dealt else None
