"""Loading a game: its events, folded. A bounded cache spares folding the ones that were seen before."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from app.problems import Damaged
from app.queues import Queue
from app.store import events
from app.store.database import Database
from replay import Event, Game, InvalidEvent, Unreadable, fold
from replay.proof.hashing import check_chain

CACHED_EVENTS = 120_000
"""Room for the longest game that there can be, and more."""
LONG_GAME_EVENTS = 20_000
_DEAL_WEIGHT = 8
"""A deal takes about as much memory as this many moves."""


class Folded(NamedTuple):
    id: str
    game: Game
    last: Event


class Folds:
    def __init__(self, database: Database) -> None:
        self._long_games = Queue(2, "The server is busy with other very long games.")
        self._database = database
        self._lock = Lock()
        self._cache: LRUCache[str, Folded] = LRUCache(CACHED_EVENTS, lambda f: f.game.version + _DEAL_WEIGHT)

    def load(self, game_id: str) -> Folded | None:
        """The database is always asked, so that no worker shows an old version."""
        if not events.is_game(game_id):
            return None
        known = self.last_seen(game_id)
        with self._database.reading() as connection:
            stored = events.read(connection, game_id, known.last.version if known else 1)
            if known and stored[:1] != [known.last]:  # a restored backup: what was cached never happened
                known, stored = None, events.read(connection, game_id)
        newer = stored[1:] if known else stored
        if not newer:
            return known
        with self.turn_for(len(newer)):
            return self.remember(refold(game_id, newer, known))

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        """A worker handles one very long game at a time, to bound its memory and spare other players."""
        return self._long_games.turn() if event_count > LONG_GAME_EVENTS else nullcontext()

    def turn_to_read(self, game_id: str) -> AbstractContextManager[None]:
        with self._database.reading() as connection:
            return self.turn_for(sum(last.version for last in events.latest(connection, game_id)))

    def last_seen(self, game_id: str) -> Folded | None:
        """What this worker knows, which may be out of date."""
        with self._lock:
            return self._cache.get(game_id)

    def remember(self, folded: Folded) -> Folded:
        """Only for what is committed."""
        with self._lock:
            self._cache[folded.id] = folded
        return folded


def refold(game_id: str, stored: Sequence[Event], known: Folded | None = None) -> Folded:
    """Stored events are checked like any others. The error gives no reason, which could tell of a card."""
    try:
        check_chain(game_id, stored, known and known.last)
        return Folded(game_id, fold(stored, known and known.game), stored[-1])
    except InvalidEvent as fault:
        detail = f"Game {game_id} is damaged at version {fault.version}, so it can't be played or shown."
        raise Damaged(detail) from None
    except Unreadable as fault:
        raise Damaged(f"Game {game_id}: {fault}") from None
