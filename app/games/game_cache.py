"""A game's stream, and a worker's cache of the games that it has folded."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeAlias

from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.http.limits import RateLimit, spend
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
BY_HAND_EVENTS = 10
"""The most that the page sends at once: a move, and the draws made while the last was on its way."""
BULK_EVENTS = RateLimit("moves in batches and forks", by_address="200000/hour")


class GameCache(FoldCache[Game]):
    def __init__(self, database: Database, costly: CostlyWork) -> None:
        super().__init__(database, GAME, CACHED_EVENTS, lambda game: game.version + DEAL_WEIGHT)
        self.costly = costly

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        return self.costly.turn_for(event_count)

    def turn_to_read(self, game_id: str) -> AbstractContextManager[None]:
        """What to hold while all of a game's events are read."""
        with self._database.reading() as connection:
            return self.turn_for(events.head(connection, game_id)[0])

    @contextmanager
    def turn_to_write(self, event_count: int) -> Iterator[None]:
        """What to hold while so many events are decided on and stored. Raises `RateLimited` for too many."""
        with self.turn_for(event_count):
            if event_count > BY_HAND_EVENTS:
                spend(BULK_EVENTS, event_count)
            yield
