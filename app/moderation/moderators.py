"""A player is a moderator while the last event of their moderator stream is a grant."""

from sqlalchemy import Connection

from app.problems import Damaged, Problem
from app.store import events
from replay.history.events import Fact

PREFIX = "moderator:"
GRANTED, REVOKED = "granted", "revoked"


def is_moderator(connection: Connection, player: str) -> bool:
    try:
        return any(event.type == GRANTED for event in events.read_sound(connection, PREFIX + player)[-1:])
    except Damaged:
        return False


def require_moderator(connection: Connection, player: str) -> None:
    if not is_moderator(connection, player):
        raise Problem("forbidden", "Only a moderator can do that.")


def set_moderator(connection: Connection, player: str, granted: bool, at: int) -> None:
    history = events.read_sound(connection, PREFIX + player)
    if is_moderator(connection, player) != granted:
        events.extend(connection, PREFIX + player, history, Fact(GRANTED if granted else REVOKED, {}), at)
