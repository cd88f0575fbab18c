"""A game's stream, and a worker's cache of the games that it has folded."""

from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

from app.infrastructure.queues import Queue
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from app.infrastructure.store.fold_cache import FoldCache
from app.infrastructure.store.streams import Folded, Stream
from replay import Game
from replay.history.folding import evolve

GAME = Stream[Game]("", evolve)
StoredGame: TypeAlias = Folded[Game]

CACHED_EVENTS = 120_000
"""Room for the longest game that there can be, and more."""
LONG_GAME_EVENTS = 20_000
DEAL_WEIGHT = 8
"""A deal takes about as much memory as this many moves."""


class GameCache(FoldCache[Game]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, GAME, CACHED_EVENTS, lambda game: game.version + DEAL_WEIGHT)
        self._long_games = Queue(2, "The server is busy with other very long games.")

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        """Lets a worker handle one very long game at a time, to bound its memory and spare other players."""
        return self._long_games.turn() if event_count > LONG_GAME_EVENTS else nullcontext()

    def turn_to_read(self, game_id: str) -> AbstractContextManager[None]:
        with self._database.reading() as connection:
            return self.turn_for(sum(last.version for last in events.latest(connection, game_id)))
