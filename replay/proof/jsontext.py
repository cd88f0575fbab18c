"""Reading JSON however it was saved, and refusing JSON that two readers could take differently."""

import codecs
import json
from typing import Any, NoReturn

from replay.rules.errors import Unreadable

MAX_SAFE_INTEGER = 2**53 - 1
MAX_VALUES = 750_000
"""The most values in one document. A record has seven an event; parsed, each takes far more memory."""


def read_json(raw: bytes | str) -> Any:
    """Parse UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Raises `Unreadable`."""
    try:
        text = raw if isinstance(raw, str) else codecs.decode(raw, json.detect_encoding(raw))
        if sum(map(text.count, ",[{")) > MAX_VALUES:
            raise Unreadable("This JSON holds more values than any record can.")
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
