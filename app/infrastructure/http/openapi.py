"""The OpenAPI document, made from the routes' own schemas."""

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_smorest import Api

from app.infrastructure.http.blueprint import PREFIX

DESCRIPTION = (
    "Solitaire on an append-only log. `POST /players` is the whole sign-up: send its token as "
    "`Authorization: Bearer`. Every change to a game names the `expected_version` that it was decided on. "
    "An empty body means `{}`, an unknown field is refused, and errors are RFC 9457 problems with a "
    "stable `code`. A request with the header `Canfield-Player: ID` is refused unless it is that player's."
)


class _Api(Api):  # type: ignore[misc]
    """flask-smorest's API without its error handling and paging, as we have our own."""

    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        pass

    def _register_responses(self) -> None:
        pass

    def _register_pagination_header(self) -> None:
        pass


def create_api(app: Flask, cookie: str) -> Api:
    assert isinstance(app.json, DefaultJSONProvider)
    app.json.sort_keys = False
    app.config.update(
        API_TITLE="Canfield",
        API_VERSION="1",
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX=PREFIX,
        API_SPEC_OPTIONS={"info": {"description": DESCRIPTION}},
    )
    api = _Api(app)
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    api.spec.components.security_scheme("cookie", {"type": "apiKey", "in": "cookie", "name": cookie})
    return api
