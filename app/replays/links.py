"""A projection: a row for each link that works, to find a game from its slug."""

from sqlalchemy import Column, Connection, Table, Text, select

from app.infrastructure.ids import ID
from app.infrastructure.problems import Problem
from app.infrastructure.store.database import metadata
from app.infrastructure.store.projections import Projection, Rows, States
from app.replays.shares import SHARES

links = Table(
    "links",
    metadata,
    Column("slug", Text, primary_key=True),
    Column("game", Text, nullable=False, index=True),
)


def _rows(states: States) -> Rows:
    return [{"slug": slug, "game": states.id} for slug in states[SHARES] if slug]


LINKS = Projection(links.c.game, _rows, follows={SHARES: None})


def game_id_of(connection: Connection, slug: str) -> str | None:
    return connection.scalar(select(links.c.game).where(links.c.slug == slug)) if ID.fullmatch(slug) else None


def require_game_id(connection: Connection, slug: str) -> str:
    game_id = game_id_of(connection, slug)
    if game_id is None:
        raise Problem("not_found", "There is no such replay. Its link may have been revoked.")
    return game_id
