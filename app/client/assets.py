"""The static files and templates of every page."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort

from app.client import bundles, qr

blueprint = Blueprint(
    "assets", __name__, template_folder="templates", static_folder="static", static_url_path="/static"
)
blueprint.register_blueprint(qr.blueprint)


@blueprint.get("/assets/<edition>/<path:filename>")
def asset(edition: str, filename: str) -> Response:
    return _cached(blueprint.send_static_file(filename), edition)


@blueprint.get("/assets/<edition>/scripts/<path:entry>")
def script(edition: str, entry: str) -> Response:
    if entry not in _files(".js"):
        abort(404)
    return _cached(Response(bundles.script_of(entry), mimetype="text/javascript"), edition)


@blueprint.get("/assets/<edition>/styles/<path:names>")
def styles(edition: str, names: str) -> Response:
    """Several style sheets as one. Commas part their names."""
    sheets = list(dict.fromkeys(names.split(",")))
    if not _files(".css").issuperset(sheets):
        abort(404)
    return _cached(Response(bundles.styles_of(sheets), mimetype="text/css"), edition)


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """It is at the root, as it may serve only the addresses below its own."""
    return blueprint.send_static_file("service-worker.js")


@blueprint.app_template_global()
def asset_url(filename: str) -> str:
    return f"/assets/{_edition()}/{filename}"


@blueprint.app_template_global()
def head_start_of(entry: str) -> str | None:
    return bundles.HEAD_STARTS.get(entry)


def _cached(response: Response, edition: str) -> Response:
    """Browsers keep this edition's files for good. During an upgrade, a page may ask for another's."""
    current = edition == _edition()
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if current else "no-cache"
    return response


@cache
def _files(suffix: str) -> frozenset[str]:
    paths = bundles.STATIC.rglob(f"*{suffix}")
    return frozenset(path.relative_to(bundles.STATIC).as_posix() for path in paths)


@cache
def _edition() -> str:
    """A digest of all that the files are made from."""
    digest = hashlib.sha256()
    for path in [Path(bundles.__file__), *sorted(bundles.STATIC.rglob("*.*"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
