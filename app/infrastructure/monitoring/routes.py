import os

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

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
        registry = REGISTRY
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            registry = CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)

    return probes
