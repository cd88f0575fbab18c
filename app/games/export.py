"""All of a player's games as JSON Lines, a record a line, newest first.

It is made in short pieces, each by a short read. So memory is bounded however many games there are and
however long, and a slow reader holds no connection to the database.
"""

import json
import logging
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Row

from app.games import receipts, summaries
from app.games.embargo import close_of_summary
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from replay import Event, Record
from replay.proof.record import head_of

MEDIA_TYPE = "application/x-ndjson"
GAMES_A_READ = 200
EVENTS_A_READ = 1000

log = logging.getLogger(__name__)
_encode = json.JSONEncoder(separators=(",", ":"), default=repr).encode  # damage may have left bytes


def export_text(database: Database, player: str, withheld: Callable[[int | None], bool]) -> Iterator[str]:
    """The export, piece by piece. `withheld` says by a game's close whether it is left out."""
    before = None
    while True:
        with database.reading() as connection:
            rows = summaries.newest_first(connection, player, GAMES_A_READ, before)
        if not rows:
            return
        for row in rows:
            if not withheld(close_of_summary(row)):
                yield from _line(database, row)
        before = rows[-1].dealt_at, rows[-1].id


def _line(database: Database, game: Row[Any]) -> Iterator[str]:
    """A game as it was when its summary was read, damaged or not. Events never change, so that is whole."""
    with database.reading() as connection:
        receipt = None if game.status == "playing" else receipts.find(connection, game.id)
    batch = _events(database, game, 1)
    text = f'{_encode(head_of(Record(game.id, batch, receipt)))[:-1]},"events":[{_listed(batch)}'
    for first in range(1 + EVENTS_A_READ, game.version + 1, EVENTS_A_READ):
        yield text
        text = f",{_listed(_events(database, game, first))}"
    yield f"{text}]}}\n"


def _events(database: Database, game: Row[Any], first: int) -> list[Event]:
    """One read's events. If none can be read, a blank one stands for them, where a verifier will stop."""
    stored = []
    try:
        with database.reading() as connection:
            stored = events.read(connection, game.id, first, min(first + EVENTS_A_READ - 1, game.version))
    except Damaged as damage:
        log.error(damage.detail)
    return stored or [Event(first, "", {}, 0, "")]


def _listed(batch: list[Event]) -> str:
    return _encode([event._asdict() for event in batch])[1:-1]
