"""A worker's cache of games in play, without their past. It holds many more than the cache of whole games."""

from threading import Lock

from cachetools import LRUCache

from app.games.game_cache import StoredGame
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from replay.history.forgetting import without_past

CACHED_GAMES = 10_000
MOST_BEHIND = 100
"""How many events that other workers stored are folded here. Past that, the game is loaded whole."""


class GamesInPlay:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = Lock()
        self._games: LRUCache[str, StoredGame] = LRUCache(CACHED_GAMES)

    def at(self, player: str, game_id: str, version: int) -> StoredGame | None:
        """The player's game at that version, if it is at hand. Raises `PastNeeded` and `Damaged`."""
        with self._lock:
            game = self._games.get(game_id)
        if not (game and game.state.deal.player == player and 0 <= version - game.version <= MOST_BEHIND):
            return None
        if game.version < version:
            with self._database.reading() as connection:
                game = game.after(events.read(connection, game.name, game.version + 1, version))
        return game if game.version == version else None

    def remember(self, committed: StoredGame) -> None:
        with self._lock:
            if committed.state.over:
                self._games.pop(committed.id, None)
            else:
                self._games[committed.id] = committed._replace(state=without_past(committed.state))
