"""A token is a player's whole identity on one device. Only its hash is stored."""

from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Connection, Table, Text, bindparam, select

from app.infrastructure.http.idempotency import Intent
from app.infrastructure.store.database import metadata

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("player", Text, nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
    Column("used", Boolean, nullable=False),
)

_HOLDER = select(tokens.c.player, tokens.c.used, tokens.c.created_at).where(
    tokens.c.hash == bindparam("hash")
)


class Holder(NamedTuple):
    token: str
    player: str
    used: bool
    created_at: int


class Device(NamedTuple):
    """A token as it can be shown again."""

    id: str
    created_at: int
    used: bool
    current: bool


def issue(connection: Connection, player: str, intent: Intent, *, used: bool) -> None:
    row = {"hash": _hashed(intent.token), "id": intent.id, "created_at": intent.at}
    connection.execute(tokens.insert().values(**row, player=player, used=used))


def holder(connection: Connection, token: str) -> Holder | None:
    row = connection.execute(_HOLDER, {"hash": _hashed(token)}).first()
    return Holder(token, *row) if row else None


def devices(connection: Connection, player: str, in_use: str = "") -> list[Device]:
    query = select(tokens.c.id, tokens.c.created_at, tokens.c.used, tokens.c.hash == _hashed(in_use))
    rows = connection.execute(query.where(tokens.c.player == player).order_by("created_at", "id"))
    return [Device(*row) for row in rows]


def mark_used(connection: Connection, token: str) -> None:
    connection.execute(tokens.update().where(tokens.c.hash == _hashed(token)).values(used=True))


def revoke(connection: Connection, player: str, token_id: str) -> None:
    connection.execute(tokens.delete().where(tokens.c.player == player, tokens.c.id == token_id))


def erase(connection: Connection, player: str) -> None:
    connection.execute(tokens.delete().where(tokens.c.player == player))


def _hashed(token: str) -> str:
    """What is stored of a token. It has 192 secret bits, so a fast hash with no salt is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()
