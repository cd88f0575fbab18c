"""A token is a player's whole identity on one device. Only its hash is stored."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Connection, Table, Text, bindparam, delete, insert, select

from app.infrastructure.ids import new_id
from app.infrastructure.store.database import metadata

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("player", Text, nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
)

_HOLDER = select(tokens.c.player).where(tokens.c.hash == bindparam("hash"))


class NewToken(NamedTuple):
    id: str
    created_at: int
    token: str


class Device(NamedTuple):
    """A token as it can be shown again."""

    id: str
    created_at: int
    current: bool


def issue(connection: Connection, player: str, at: int) -> NewToken:
    new = NewToken(new_id(), at, secrets.token_hex(24))
    connection.execute(
        insert(tokens).values(hash=_hashed(new.token), id=new.id, player=player, created_at=at)
    )
    return new


def holder(connection: Connection, token: str) -> str | None:
    player: str | None = connection.scalar(_HOLDER, {"hash": _hashed(token)})
    return player


def devices(connection: Connection, player: str, in_use: str = "") -> list[Device]:
    query = select(tokens.c.id, tokens.c.created_at, tokens.c.hash == _hashed(in_use))
    rows = connection.execute(query.where(tokens.c.player == player).order_by("created_at", "id"))
    return [Device(*row) for row in rows]


def revoke(connection: Connection, player: str, token_id: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.player == player, tokens.c.id == token_id))


def erase(connection: Connection, player: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.player == player))


def _hashed(token: str) -> str:
    """A token is 192 random bits, so a fast hash with no salt is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()
