"""Reading a request strictly: a wrong type, a wrong media type and an unknown field are all refused."""

from typing import Any, NoReturn

from flask import Request, request
from marshmallow import RAISE, Schema, ValidationError
from marshmallow.exceptions import SCHEMA
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from app.infrastructure.problems import Problem, invalid
from replay.proof.jsontext import MAX_VALUES, read_json
from replay.rules.errors import Unreadable

MAX_BODY_BYTES = 64 * 1024


def read_body(limit: int) -> bytes:
    request.max_content_length = limit + 1  # a chunked body is cut off there without a word
    try:
        raw = request.get_data()
        if len(raw) > limit:
            raise RequestEntityTooLarge
    except RequestEntityTooLarge:
        size = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 1024} KiB"
        raise Problem("too_large", f"This request may be at most {size}.") from None
    if len(raw) < (request.content_length or 0):
        raise invalid("body", "The connection closed before the whole request had come.")
    return raw


def json_body(limit: int = MAX_BODY_BYTES, most_values: int = MAX_VALUES) -> Any:
    """The request's body, parsed. An empty one means `{}`."""
    raw = read_body(limit)
    if not raw.strip():
        return {}
    if not request.is_json:
        raise Problem("unsupported_media_type", "Send JSON, with the header Content-Type: application/json.")
    try:
        return read_json(raw, most_values)
    except Unreadable as error:
        raise Problem("malformed_json", str(error)) from None


class StrictParser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        return _an_object(json_body())

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        (by_field,) = error.messages.values()
        raise _refusal(by_field)


def loaded(schema: Schema, body: Any) -> Any:
    """The fields of a body that the route has read itself, as it may be a large one."""
    try:
        return schema.load(_an_object(body))
    except ValidationError as error:
        raise _refusal(error.messages_dict) from None


def _an_object(body: Any) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise invalid("body", "The body must be a JSON object.")
    return body


def _refusal(by_field: dict[str, Any]) -> Problem:
    errors = {field: _reasons(messages) for field, messages in by_field.items()}
    field, reasons = next(iter(errors.items()))
    return Problem("invalid_request", f"{field[:40]}: {reasons[0]}", errors=errors)


def _reasons(messages: list[str] | dict[int | str, Any]) -> list[str]:
    """One field's errors as a flat list. Those of a list come by index, and those of an object by name."""
    if isinstance(messages, dict):
        return [_place(key) + _reasons(inner)[0] for key, inner in messages.items()][:10]
    return messages


def _place(key: int | str) -> str:
    if isinstance(key, int):
        return f"Item {key}: "
    return "" if key == SCHEMA else f"{key[:40]}: "
