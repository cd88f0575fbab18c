"""/docs: Swagger UI, whose files come from the package flask-swagger-ui."""

from importlib.metadata import version
from importlib.resources import files

from flask import Blueprint, Response, render_template, send_from_directory

POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'; "
    "frame-ancestors 'none'"
)
A_YEAR = 365 * 86_400


def add_api_reference(pages: Blueprint) -> None:
    viewer = f"/docs/swagger-ui-{version('flask-swagger-ui')}"
    folder = str(files("flask_swagger_ui") / "dist")

    @pages.get("/docs")
    def api_reference() -> tuple[str, dict[str, str]]:
        return render_template("reference.html", viewer=viewer), {"Content-Security-Policy": POLICY}

    @pages.get(f"{viewer}.js", defaults={"name": "swagger-ui-bundle.js"})
    @pages.get(f"{viewer}.css", defaults={"name": "swagger-ui.css"})
    def viewer_file(name: str) -> Response:
        return send_from_directory(folder, name, max_age=A_YEAR)
