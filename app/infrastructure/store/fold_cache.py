"""A bounded cache of folded streams, which spares folding again the events that a worker has seen."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from threading import Lock
from typing import Generic

from cachetools import LRUCache

from app.infrastructure.ids import ID
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from app.infrastructure.store.streams import Folded, State, Stream


class FoldCache(Generic[State]):
    def __init__(
        self, database: Database, stream: Stream[State], room: int, size: Callable[[Folded[State]], int]
    ) -> None:
        self._database = database
        self._stream = stream
        self._lock = Lock()
        self._folds: LRUCache[str, Folded[State]] = LRUCache(room, size)

    def load(self, stream_id: str) -> Folded[State] | None:
        """The stream as it is now, if it has events: the database is always asked for newer ones."""
        if not ID.fullmatch(stream_id):
            return None
        known = self.last_seen(stream_id)
        with self._database.reading() as connection:
            version, last_hash = events.head(connection, self._stream.prefix + stream_id)
        if not version:
            return None
        if known and known.last and (known.version, known.last.hash) == (version, last_hash):
            return known
        unfolded = version - known.version if known and known.version < version else version
        del known  # or a long wait would keep it in memory
        with self.turn_for(unfolded):
            return self._caught_up(stream_id)

    def turn_for(self, event_count: int) -> AbstractContextManager[None]:
        """What to hold while so many events are read and folded."""
        return nullcontext()

    def last_seen(self, stream_id: str) -> Folded[State] | None:
        """What this worker knows of a stream, which may be out of date."""
        with self._lock:
            return self._folds.get(stream_id)

    def remember(self, committed: Folded[State]) -> Folded[State]:
        with self._lock:
            self._folds[committed.id] = committed
        return committed

    def _caught_up(self, stream_id: str) -> Folded[State] | None:
        known, name = self.last_seen(stream_id), self._stream.prefix + stream_id
        with self._database.reading() as connection:
            stored = events.read(connection, name, known.version if known else 1)
            if known and stored[:1] != [known.last]:  # a restored backup: what was cached never happened
                known, stored = None, events.read(connection, name)
        newer = stored[1:] if known else stored
        return self.remember((known or self._stream.empty(stream_id)).after(newer)) if newer else known
