"""Fields that several features' schemas use."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from typing import Any

from marshmallow import Schema, ValidationError, validate
from marshmallow.fields import Boolean, Field, Integer, String

from app.infrastructure.times import rfc3339
from replay.proof.jsontext import MAX_SAFE_INTEGER


def about(description: str, **schema: Any) -> dict[str, Any]:
    """A field's `metadata`, for the OpenAPI document."""
    return {"description": description, **schema}


def version(description: str, *, strict: bool = True, **options: Any) -> Integer:
    """A field for a game's version. `strict` refuses text, so it is off in a query string."""
    bounds = validate.Range(1, MAX_SAFE_INTEGER)
    return Integer(strict=strict, validate=bounds, metadata=about(description), **options)


class EmptySchema(Schema):
    """A body that takes no field."""


class Flag(Boolean):
    """JSON's true or false, and not 1 or "yes"."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Time(Field[int]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {"type": "string", "format": "date-time", **self.metadata}

    def _serialize(self, value: int | None, *args: Any, **kwargs: Any) -> str | None:
        return None if value is None else rfc3339(value)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        with suppress(ValueError, AttributeError):
            time = datetime.fromisoformat(value.strip().upper())
            if time.tzinfo and 1970 < time.year < 9999:
                return round(time.timestamp() * 1000)
        raise ValidationError("A time looks like 2027-01-31T18:00:00+01:00, with its offset from UTC or Z.")


class Cleaned(String):
    """Text that `clean` turns into its stored form, or refuses with a `ValueError`."""

    def __init__(self, clean: Callable[[str], str], **options: Any) -> None:
        super().__init__(**options)
        self.clean = clean

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        try:
            return self.clean(super()._deserialize(value, *args, **kwargs))
        except ValueError as error:
            raise ValidationError(str(error)) from None


def choice(words: Collection[str], **options: Any) -> Cleaned:
    """One of `words`, in any letter case."""
    return Cleaned(lambda typed: typed.strip().lower(), validate=validate.OneOf(words), **options)


def one_of(title: str, words: Collection[str], description: str = "", **options: Any) -> String:
    """An answer's field that holds one of `words`. Generated clients call its type `title`."""
    metadata = {"title": title, "enum": list(words)} | (about(description) if description else {})
    return String(required=True, metadata=metadata, **options)
