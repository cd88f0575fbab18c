"""The use cases of rounds, for daily deals and leagues alike."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from app.games.commands import Games
from app.games.embargo import Embargo
from app.games.game_cache import StoredGame
from app.infrastructure.store.deadlines import TooLate
from app.infrastructure.store.event_store import Consequence, EventStore
from app.rounds.attempts import ATTEMPT, attempt_id, enter, ranked_game
from app.rounds.rankings import Ranking
from app.rounds.round import Round


@dataclass(frozen=True)
class Rounds:
    store: EventStore
    games: Games
    embargo: Embargo

    def attempt(self, round_: Round, entrant: str) -> str | None:
        with self.store.database.reading() as connection:
            return ranked_game(connection, round_, entrant)

    def enter(self, game_id: str, player: str, round_: Round, entrant: str) -> StoredGame | None:
        """Deals the entrant's ranked game, unless it is too late. Raises `Conflict` if they have one."""
        self.embargo.refuse(round_.terms.opens_at, "Playing", until="opens")
        now = max(self.store.clock(), round_.committed_at)  # another node's clock may be a moment ahead
        if now >= round_.terms.entry_ends_at:
            return None
        claim = Consequence(ATTEMPT, attempt_id(round_, entrant), partial(enter, game_id=game_id))
        try:
            return self.games.start(game_id, [round_.first_fact(player, ranked=True)], now, claim)
        except TooLate:
            return None

    def view(self, round_: Round) -> dict[str, Any]:
        view = {**round_.terms._asdict(), "variant": round_.variant, "par": round_.par, "seed": round_.seed}
        return self.embargo.hide_seed(round_.terms.closes_at, view)

    def leaderboard(
        self, ranking: Ranking, player: str | None, limit: int, after: str | None
    ) -> dict[str, Any]:
        with self.store.database.snapshot() as connection:
            return ranking.page(connection, player, limit, after)
