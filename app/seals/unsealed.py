"""The rounds that have no seal yet, so that finding the due ones reads no history.

A round's row is stored with its deal, and deleted with its seal.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Integer, Row, Table, Text, delete, select

from app.infrastructure.store.database import metadata
from app.rounds.round import Round, round_columns

unsealed_rounds = Table(
    "unsealed_rounds",
    metadata,
    Column("id", Text, primary_key=True),
    Column("date", Text),
    Column("league", Text),
    Column("round_number", Integer),
    Column("closes_at", BigInteger, nullable=False, index=True),
)


def row_for(round_: Round) -> dict[str, Any]:
    return {"id": round_.id, **round_columns(round_.terms), "closes_at": round_.terms.closes_at}


def add(connection: Connection, round_: Round) -> None:
    remove(connection, round_.id)
    connection.execute(unsealed_rounds.insert(), row_for(round_))


def remove(connection: Connection, round_id: str) -> None:
    connection.execute(delete(unsealed_rounds).filter_by(id=round_id))


def find(connection: Connection, round_id: str) -> Row[Any] | None:
    return connection.execute(select(unsealed_rounds).filter_by(id=round_id)).first()


def due(connection: Connection, now: int) -> Sequence[Row[Any]]:
    """Those that have closed, oldest first."""
    closed = select(unsealed_rounds).where(unsealed_rounds.c.closes_at <= now)
    return connection.execute(closed.order_by("closes_at", "id")).all()
