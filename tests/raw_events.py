"""Writing events past the application, as an operator with the database's password could."""

from app.infrastructure.store import events
from app.infrastructure.store.writes import run


def append(connection, stream, new, after=None):
    run(connection, events.inserts(stream, new, after))
