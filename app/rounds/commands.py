"""The use cases of rounds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from app.games.commands import Games
from app.games.embargo import Embargo
from app.games.game_cache import StoredGame
from app.infrastructure.store.event_store import EventStore
from app.rounds.attempts import ATTEMPT, attempt_id
from app.rounds.rankings import Ranking
from app.rounds.round import Round
from replay.history.events import Fact


@dataclass(frozen=True)
class Rounds:
    store: EventStore
    games: Games
    embargo: Embargo

    def start_game(
        self, game_id: str, player: str, round_: Round, deal: Callable[[bool], Fact]
    ) -> StoredGame:
        """The player's ranked game while it is in play, or else a new game with this id.

        `deal` gives the first fact of a game that is ranked, or not.
        """

        def resume_or_start() -> StoredGame:
            first = self.store.state(ATTEMPT, attempt_id(round_.variant, round_.name, player))
            if first and self.embargo.holds(round_.closes_at):
                ranked_game = self.games.own(player, first)
                if not ranked_game.state.over:
                    return ranked_game
            now = self.store.clock()
            return self.games.start(game_id, [deal(first is None and now < round_.entry_ends_at)], now)

        return self.games.once(game_id, resume_or_start)

    def leaderboard(
        self, ranking: Ranking, player: str | None, limit: int, after: str | None
    ) -> dict[str, Any]:
        with self.store.database.snapshot() as connection:
            return ranking.page(connection, player, limit, after)
