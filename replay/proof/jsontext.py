"""Reading JSON however it was saved, and refusing JSON that two readers could take differently."""

import codecs
import json
from typing import Any, NoReturn

from replay.rules.errors import Unreadable

MAX_SAFE_INTEGER = 2**53 - 1
MAX_VALUES = 750_000
"""The most values in one document. A record has seven an event; parsed, each takes far more memory."""

_KINDS = {
    int: "a whole number from 0 to 2^53 - 1",
    str: "text",
    bool: "true or false",
    dict: "an object",
    list: "a list",
}


def read_json(raw: bytes | str, most_values: int = MAX_VALUES) -> Any:
    """Parse UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Raises `Unreadable`."""
    try:
        text = raw if isinstance(raw, str) else codecs.decode(raw, json.detect_encoding(raw))
        if sum(map(text.count, ",[{")) > most_values:
            raise Unreadable(f"This JSON holds more values than any record can: over {most_values:,}.")
        return json.loads(
            text.lstrip("\ufeff"),
            object_pairs_hook=_without_repeats,
            parse_float=_number,
            parse_constant=_not_a_number,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"This isn't JSON: {error.msg.removesuffix(' at')} at {place}.") from None
    except UnicodeDecodeError:
        raise Unreadable("This isn't JSON: it isn't text in UTF-8 or UTF-16.") from None
    except RecursionError:
        raise Unreadable("This JSON is nested too deeply.") from None
    except ValueError:
        raise Unreadable("This JSON holds a number that is too long.") from None


def require_fields(what: str, value: Any, fields: dict[str, type]) -> None:
    if not isinstance(value, dict):
        raise Unreadable(f"{what} must be an object.")
    for key, kind in fields.items():
        if key not in value:
            raise Unreadable(f"{what} has no {key!r}.")
        if type(value[key]) is not kind or (kind is int and not 0 <= value[key] <= MAX_SAFE_INTEGER):
            raise Unreadable(f"{what}: {key!r} must be {_KINDS[kind]}.")
    if len(value) != len(fields):
        unknown = next(key for key in value if key not in fields)
        raise Unreadable(f"{what} has an unknown field, {unknown[:40]!r}.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Unreadable(f"This JSON gives the field {key[:40]!r} twice.")
            seen.add(key)
    return members


def _number(text: str) -> float | int:
    """Read 7.0 as 7: to JSON they are the same number, and some tools write one for the other."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= MAX_SAFE_INTEGER else number


def _not_a_number(text: str) -> NoReturn:
    raise Unreadable(f"This isn't JSON: {text} is no JSON value.")
