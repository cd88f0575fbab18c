"""The OpenAPI document, made from the routes' own schemas."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider
from flask_smorest import Api

from app.infrastructure.http.blueprint import PREFIX, Blueprint

DESCRIPTION = """\
Solitaire on an append-only log. `POST /players` is the whole sign-up: send its token as
`Authorization: Bearer`. `POST /games` deals, and every change to a game names the `expected_version` that it
was decided on.

A move is `s` (draw), or a source and a target: `w-t3`, `r-f1`, `t1-t4x3` (three cards). The piles are the
waste `w`, the reserve `r`, the tableau `t1`… and the foundations `f1`… A game lists its `legal_moves`.

An empty body means `{}`, an unknown field is refused, and errors are RFC 9457 problems with a stable `code`.
A request with the header `Canfield-Player: ID` is refused unless it is that player's.
"""


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None  # each route lists its own problems


def install_api(app: Flask, blueprints: Sequence[Blueprint], cookie: str) -> None:
    """Adds the routes, and their document, which is made when it is first asked for."""
    assert isinstance(app.json, DefaultJSONProvider)
    app.json.sort_keys = False
    for blueprint in blueprints:
        app.register_blueprint(blueprint)

    @cache
    def document() -> str:
        return app.json.dumps(_document(blueprints, cookie), indent=2)

    app.add_url_rule(
        f"{PREFIX}/openapi.json", "openapi", lambda: Response(document(), mimetype="application/json")
    )


def _document(blueprints: Sequence[Blueprint], cookie: str) -> Any:
    described = Flask(__name__)  # flask-smorest documents routes as it adds them to an application
    described.config.update(
        API_TITLE="Canfield",
        API_VERSION="1",
        OPENAPI_VERSION="3.1.0",
        API_SPEC_OPTIONS={"info": {"description": DESCRIPTION}},
    )
    api = _Api(described)
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    api.spec.components.security_scheme("cookie", {"type": "apiKey", "in": "cookie", "name": cookie})
    for blueprint in blueprints:
        api.register_blueprint(blueprint)
    document = _name_enums(api.spec.to_dict())
    for unused in ("Error", "PaginationMetadata"):  # flask-smorest's own
        del document["components"]["schemas"][unused]
    return document


def _name_enums(document: dict[str, Any]) -> dict[str, Any]:
    """Gives each titled enum one place in the document, so that a generated client has one type for it."""
    enums: dict[str, Any] = {}

    def with_references(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(with_references, value)]
        if not isinstance(value, dict):
            return value
        if "enum" not in value or "title" not in value:
            return {key: with_references(item) for key, item in value.items()}
        enum = {"type": "string", "enum": [word for word in value["enum"] if word is not None]}
        known = enums.setdefault(value["title"], enum)
        assert known == enum, f"Two enums are called {value['title']}."
        reference = {"$ref": f"#/components/schemas/{value['title']}"}
        field = {"anyOf": [reference, {"type": "null"}]} if "null" in value["type"] else reference
        return field | {key: value[key] for key in ("description", "default") if value.get(key) is not None}

    named: dict[str, Any] = with_references(document)
    named["components"]["schemas"] |= enums
    return named
