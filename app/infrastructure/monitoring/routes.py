from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST

from app.infrastructure.monitoring.metrics import metrics_text
from app.infrastructure.monitoring.pulse import prove_writable
from app.infrastructure.store.database import Database


def monitoring_routes(database: Database) -> Blueprint:
    probes = Blueprint("monitoring", __name__)

    @probes.get("/healthz")
    def health() -> dict[str, str]:
        """Says that the process answers. A restart would not mend a database, so that is for `/readyz`."""
        return {"status": "ok"}

    @probes.get("/readyz")
    def readiness() -> dict[str, str]:
        prove_writable(database)
        return {"status": "ready"}

    @probes.get("/metrics")
    def metrics() -> Response:
        return Response(metrics_text(), content_type=CONTENT_TYPE_LATEST)

    return probes
