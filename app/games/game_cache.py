"""A game's stream, and a worker's cache of the games that it has folded."""

from contextlib import AbstractContextManager
from typing import TypeAlias

from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from app.infrastructure.store.fold_cache import FoldCache
from app.infrastructure.store.streams import Folded, Stream
from replay import Game
from replay.history.folding import evolve

GAME = Stream[Game]("", evolve, commits_at_once=True)
StoredGame: TypeAlias = Folded[Game]

CACHED_EVENTS = 120_000
"""Room for the longest game that there can be, and more."""
DEAL_WEIGHT = 8
"""A deal takes about as much memory as this many moves."""


class GameCache(FoldCache[Game]):
    def __init__(self, database: Database, costly: CostlyWork) -> None:
        super().__init__(database, GAME, CACHED_EVENTS, lambda game: game.version + DEAL_WEIGHT)
        self._costly = costly

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        return self._costly.turn_for(event_count)

    def turn_to_read(self, game_id: str) -> AbstractContextManager[None]:
        """What to hold while all of a game's events are read."""
        with self._database.reading() as connection:
            return self.turn_for(events.head(connection, game_id)[0])
