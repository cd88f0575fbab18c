"""A projection: one row for each game, so that lists and statistics fold nothing."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    Row,
    Table,
    Text,
    bindparam,
    func,
    select,
    tuple_,
)

from app.games.embargo import close_of
from app.games.stream import GAME
from app.infrastructure.store.database import metadata
from app.infrastructure.store.projections import Projection, Rows, States
from replay import Game

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("variant", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("dealt_at", BigInteger, nullable=False),
    Column("daily", Text),
    Column("ranked", Boolean, nullable=False),
    Column("forked_game", Text),
    Column("forked_version", Integer),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("rewinds", Integer, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("played_ms", BigInteger, nullable=False),
    Column("league", Text),
    Column("round_number", Integer),
    Column("round_closes_at", BigInteger),
    Index("ix_games_player", "player", "dealt_at", "id"),
)

_BY_ID = select(games).where(games.c.id == bindparam("id"))
_PROGRESS = ("status", "version", "moves", "rewinds", "assisted", "elapsed_ms", "played_ms")


def _rows(states: States) -> Rows:
    deal = states[GAME].deal
    row = {
        "id": states.id,
        "player": deal.player,
        "variant": deal.variant,
        "seed": deal.seed,
        "dealt_at": deal.at,
        "daily": deal.day,
        "ranked": deal.ranked,
        "forked_game": deal.forked_from and deal.forked_from["game"],
        "forked_version": deal.forked_from and deal.forked_from["version"],
        "league": deal.round and deal.round["league"],
        "round_number": deal.round and deal.round["number"],
        "round_closes_at": close_of(states[GAME]) if deal.round else None,
    }
    return [row | progress(states[GAME])]


SUMMARIES = Projection(GAME, games.c.id, _rows, follows={GAME: None}, updated_columns=_PROGRESS)


def find(connection: Connection, game_id: str) -> Row[Any] | None:
    return connection.execute(_BY_ID, {"id": game_id}).first()


def practice_games(
    connection: Connection, player: str, variant: str, days: Sequence[str]
) -> Sequence[Row[Any]]:
    """The player's unranked games of those daily deals, oldest first."""
    query = (
        select(games).filter_by(player=player, variant=variant, ranked=False).where(games.c.daily.in_(days))
    )
    return connection.execute(query.order_by(games.c.dealt_at)).all()


def lengths(connection: Connection, game_ids: Sequence[str]) -> dict[str, int]:
    """How many events each of the games has."""
    rows = connection.execute(select(games.c.id, games.c.version).where(games.c.id.in_(game_ids)))
    return {row.id: row.version for row in rows}


def count(connection: Connection, player: str) -> int:
    return connection.execute(select(func.count()).where(games.c.player == player)).scalar_one()


def counts_by_close(connection: Connection, player: str) -> Sequence[Any]:
    """How many `games` the player has of each daily deal's date, of each round's close, and of neither."""
    close = games.c.daily, games.c.round_closes_at
    query = select(*close, func.count().label("games")).where(games.c.player == player).group_by(*close)
    return connection.execute(query).all()


def last_played(connection: Connection, player: str) -> str | None:
    latest = (games.c.dealt_at + games.c.elapsed_ms).desc()
    query = select(games.c.id).where(games.c.player == player).order_by(latest).limit(1)
    return connection.scalars(query).first()


def newest_first(
    connection: Connection, player: str, count: int, before: tuple[int, str] | None, **only: str
) -> Sequence[Row[Any]]:
    """`only` gives the values that columns must have."""
    query = select(games).filter_by(player=player, **only)
    query = query.order_by(games.c.dealt_at.desc(), games.c.id.desc())
    if before:
        query = query.where(tuple_(games.c.dealt_at, games.c.id) < before)
    return connection.execute(query.limit(count)).all()


def progress(game: Game) -> dict[str, Any]:
    return {name: getattr(game, name) for name in _PROGRESS}
