"""A game's events, as the API lists them and as a record holds them."""

from typing import Any

from marshmallow import EXCLUDE, Schema
from marshmallow.fields import Boolean, Dict, Field, Integer, Nested, String

from app.infrastructure.http.fields import about, one_of
from replay.history.event_fields import FIELDS, Fields

_SCALARS: dict[type, type[Field[Any]]] = {bool: Boolean, int: Integer, str: String}


def _field(name: str, kind: "type | Fields", **options: Any) -> Field[Any]:
    if isinstance(kind, type):
        return _SCALARS[kind](**options)
    parts = {part: _field(part, each, required=True) for part, each in kind.items()}
    return Nested(Schema.from_dict({**parts}, name="Dealt" + name.title().replace("_", "")), **options)


_EveryField: Any = Schema.from_dict(
    {
        name: _field(name, kind, metadata=about(f"In `{event_type}`."))
        for event_type, fields in FIELDS.items()
        for name, kind in fields.items()
    }
)


class EventDataSchema(_EveryField):  # type: ignore[misc]
    class Meta:
        unknown = EXCLUDE  # later releases may add fields

    seed = String(allow_none=True, metadata=about("In `dealt`. Null until a secret deal closes."))


class RecordedEventSchema(Schema):
    """A record may be damaged, or a later release's, so nothing is promised of `type` and `data`."""

    version = Integer(required=True)
    type = String(required=True)
    data: Field[Any] = Dict(required=True, metadata=about("As in `EventData`, if the record is sound."))
    at = Integer(required=True, metadata=about("Milliseconds since 1970."))
    hash = String(required=True)


class EventSchema(RecordedEventSchema):
    type = one_of("EventType", FIELDS)
    data = Nested(EventDataSchema, required=True)
