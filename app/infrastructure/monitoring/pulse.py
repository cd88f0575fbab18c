"""Whether a move could be stored now. Only a real write finds a full disk."""

import os

from sqlalchemy import Column, Integer, LargeBinary, Table, false, insert, select, update

from app.infrastructure.store.database import Database, metadata
from app.infrastructure.store.events import events

pulse = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("filler", LargeBinary, nullable=False),
)

FILLER_BYTES = 32 * 1024
"""More than a move writes, so that this fails first."""


def prove_writable(database: Database) -> None:
    with database.writing() as connection:
        # No event, but all the locks and rights that one would need.
        connection.execute(insert(events).from_select(list(events.c), select(events).where(false())))
        connection.execute(update(pulse).values(filler=os.urandom(FILLER_BYTES)))
