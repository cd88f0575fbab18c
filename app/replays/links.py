"""A projection: a row for each link that works, to find a game from its slug."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Column, Connection, Row, Table, Text, bindparam, select

from app.games.stream import GAME
from app.games.summaries import games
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

_OF_GAME = select(links.c.slug).where(links.c.game == bindparam("game"))


def _rows(states: States) -> Rows:
    shares = states[SHARES]
    return [{"slug": slug, "game": states.id} for slug in (shares.shared, shares.published) if slug]


LINKS = Projection(GAME, links.c.game, _rows, follows={SHARES: None})


def of_player(
    connection: Connection, player: str, after: str = "", count: int | None = None
) -> Sequence[Row[Any]]:
    """The links to a player's games, by slug."""
    theirs = select(links).join(games, games.c.id == links.c.game).where(games.c.player == player)
    return connection.execute(theirs.where(links.c.slug > after).order_by(links.c.slug).limit(count)).all()


def is_shared(connection: Connection, game_id: str) -> bool:
    return connection.execute(_OF_GAME, {"game": game_id}).first() is not None


def game_id_of(connection: Connection, slug: str) -> str | None:
    return connection.scalar(select(links.c.game).where(links.c.slug == slug)) if ID.fullmatch(slug) else None


def require_game_id(connection: Connection, slug: str) -> str:
    game_id = game_id_of(connection, slug)
    if game_id is None:
        raise no_such_replay()
    return game_id


def no_such_replay() -> Problem:
    return Problem("not_found", "There is no such replay. Its link may have been revoked.")
