"""A game's stream, and a bounded cache that spares folding the events that were seen before."""

from contextlib import AbstractContextManager, nullcontext
from threading import Lock
from typing import TypeAlias

from cachetools import LRUCache

from app.infrastructure.ids import ID
from app.infrastructure.queues import Queue
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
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


class GameCache:
    def __init__(self, database: Database) -> None:
        self._long_games = Queue(2, "The server is busy with other very long games.")
        self._database = database
        self._lock = Lock()
        self._games: LRUCache[str, StoredGame] = LRUCache(CACHED_EVENTS, lambda g: g.version + DEAL_WEIGHT)

    def load(self, game_id: str) -> StoredGame | None:
        """The game as it is now: the database is always asked for newer events."""
        if not ID.fullmatch(game_id):
            return None
        known = self.last_seen(game_id)
        with self._database.reading() as connection:
            stored = events.read(connection, game_id, known.version if known else 1)
            if known and stored[:1] != [known.last]:  # a restored backup: what was cached never happened
                known, stored = None, events.read(connection, game_id)
        newer = stored[1:] if known else stored
        if not newer:
            return known
        with self.turn_for(len(newer)):
            return self.remember((known or GAME.empty(game_id)).after(newer))

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        """Lets a worker handle one very long game at a time, to bound its memory and spare other players."""
        return self._long_games.turn() if event_count > LONG_GAME_EVENTS else nullcontext()

    def turn_to_read(self, game_id: str) -> AbstractContextManager[None]:
        with self._database.reading() as connection:
            return self.turn_for(sum(last.version for last in events.latest(connection, game_id)))

    def last_seen(self, game_id: str) -> StoredGame | None:
        """What this worker knows of a game, which may be out of date."""
        with self._lock:
            return self._games.get(game_id)

    def remember(self, committed: StoredGame) -> StoredGame:
        with self._lock:
            self._games[committed.id] = committed
        return committed
