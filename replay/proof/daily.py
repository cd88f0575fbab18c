"""The terms of a daily deal, which its games carry in their `dealt` event."""

from datetime import date
from hashlib import sha256
from typing import Any

DAY_MS = 86_400_000
_GRACE_MS = 3_600_000
"""How long a daily deal stays open after midnight, so that a game begun at 23:55 can end."""


def commitment(variant: str, round_name: str, seed: str) -> str:
    return sha256(f"{variant}:{round_name}:{seed}".encode(errors="replace")).hexdigest()


def starts_at(day: str) -> int:
    """Midnight UTC at the start of `day`, in milliseconds since 1970. Raises `ValueError` for no date."""
    return (date.fromisoformat(day) - date(1970, 1, 1)).days * DAY_MS


def closes_at(day: str) -> int:
    return starts_at(day) + DAY_MS + _GRACE_MS


def close_as_text(day: str) -> str:
    return f"{day_after(day)}T01:00:00Z"


def day_of(at: int) -> str:
    return date.fromordinal(date(1970, 1, 1).toordinal() + at // DAY_MS).isoformat()


def day_after(day: str, days: int = 1) -> str:
    return day_of(starts_at(day) + days * DAY_MS)


def terms(variant: str, day: str, seed: str, ranked: bool) -> dict[str, Any]:
    return {
        "date": day,
        "commitment": commitment(variant, day, seed),
        "closes_at": close_as_text(day),
        "ranked": ranked,
    }
