"""A game's links are the fold of its share stream. The `links` projection finds the game from a slug."""

from collections.abc import Sequence

from sqlalchemy import Column, Connection, Table, Text, delete, insert, select

from app.ids import ID
from app.problems import Problem
from app.store import events
from app.store.database import metadata
from replay import Event
from replay.history.events import Fact

PREFIX = "share:"
SHARED, REVOKED = "shared", "revoked"
PUBLISHED = "published"
"""The link of a win on a leaderboard, which can't be revoked."""

links = Table(
    "links",
    metadata,
    Column("slug", Text, primary_key=True),
    Column("game", Text, nullable=False, index=True),
)


def live_links(connection: Connection, game_id: str) -> dict[str, str]:
    return live_in(events.read_sound(connection, PREFIX + game_id))


def live_in(history: Sequence[Event]) -> dict[str, str]:
    """The slugs that work, by the type of the event that made them."""
    live: dict[str, str] = {}
    for event in history:
        if event.type == REVOKED:
            del live[SHARED]
        else:
            live[event.type] = event.data["slug"]
    return live


def record(
    connection: Connection, game_id: str, history: Sequence[Event], kind: str, slug: str, at: int
) -> None:
    events.extend(connection, PREFIX + game_id, history, Fact(kind, {"slug": slug}), at)
    if kind == REVOKED:
        connection.execute(delete(links).where(links.c.slug == slug))
    else:
        connection.execute(insert(links).values(slug=slug, game=game_id))


def game_id_of(connection: Connection, slug: str) -> str | None:
    return connection.scalar(select(links.c.game).where(links.c.slug == slug)) if ID.fullmatch(slug) else None


def require_game_id(connection: Connection, slug: str) -> str:
    game_id = game_id_of(connection, slug)
    if game_id is None:
        raise Problem("not_found", "There is no such replay. Its link may have been revoked.")
    return game_id
