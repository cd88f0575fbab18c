"""A stream whose state follows from its last few events, so that loading it costs the same at any length."""

from sqlalchemy import Connection

from app.infrastructure.store import events
from app.infrastructure.store.streams import Folded, State, Stream

RECENT_EVENTS = 16


class RecentStream(Stream[State]):
    def load(self, connection: Connection, stream_id: str) -> Folded[State]:
        """Folds only the recent events. The chain before them is left to `canfield check`."""
        name = self.prefix + stream_id
        stored = events.read(connection, name, 1, RECENT_EVENTS + 1)
        version = events.head(connection, name)[0] if len(stored) > RECENT_EVENTS else 0
        if not version:
            return self.empty(stream_id).after(stored)
        before, *recent = events.read(connection, name, version - RECENT_EVENTS)
        return Folded(self, stream_id, self.initial, before).after(recent)
