"""The routes that a load balancer and Prometheus ask."""

import os

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST
from sqlalchemy import Column, Integer, LargeBinary, Table, false, insert, select, update

from app.infrastructure.monitoring.metrics import metrics_text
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


def _prove_writable(database: Database) -> None:
    """Raises unless a move could be stored now. Only a real write finds a full disk."""
    with database.writing() as connection:
        # No event, but all the locks and rights that one would need.
        connection.execute(insert(events).from_select(list(events.c), select(events).where(false())))
        connection.execute(update(pulse).values(filler=os.urandom(FILLER_BYTES)))


def monitoring_routes(database: Database) -> Blueprint:
    probes = Blueprint("monitoring", __name__)

    @probes.get("/healthz")
    def health() -> dict[str, str]:
        """Says that the process answers. A restart would not mend a database, so that is for `/readyz`."""
        return {"status": "ok"}

    @probes.get("/readyz")
    def readiness() -> dict[str, str]:
        _prove_writable(database)
        return {"status": "ready"}

    @probes.get("/metrics")
    def metrics() -> Response:
        return Response(metrics_text(), content_type=CONTENT_TYPE_LATEST)

    return probes
