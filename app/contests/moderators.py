"""Who is a moderator, and the record of the names that they have reset."""

from sqlalchemy import Connection

from app.infrastructure.problems import Damaged, Problem
from app.infrastructure.store.event_store import EventStore
from app.infrastructure.store.streams import Stream, by_type
from replay.history.events import Fact

GRANTED, REVOKED = "granted", "revoked"

MODERATOR = Stream[bool]("moderator:", by_type({GRANTED: lambda *_: True, REVOKED: lambda *_: False}), False)
NAME_RESETS = Stream[int | None]("name:", by_type({"name_reset": lambda _, event: event.at}))
"""When a player's name was last reset."""


def is_moderator(connection: Connection, player: str) -> bool:
    try:
        return MODERATOR.load(connection, player).state
    except Damaged:
        return False


def require_moderator(connection: Connection, player: str) -> None:
    if not is_moderator(connection, player):
        raise Problem("forbidden", "Only a moderator can do that.")


def set_moderator(store: EventStore, player: str, granted: bool) -> None:
    fact = Fact(GRANTED if granted else REVOKED, {})
    store.change(MODERATOR, player, lambda was: [] if was == granted else [fact])
