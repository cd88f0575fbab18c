"""Time is whole milliseconds since 1970 inside, and RFC 3339 in UTC outside."""

import math
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

Clock: TypeAlias = Callable[[], int]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def moment(at: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=at)


def rfc3339(at: int) -> str:
    precision = "milliseconds" if at % 1000 else "seconds"
    return moment(at).isoformat(timespec=precision).replace("+00:00", "Z")


def wait_in_words(seconds: int) -> str:
    """Such as "an hour" for 3,595. It rounds up, so that whoever waits so long has waited enough."""
    amount = seconds
    for one, several in (("a second", "seconds"), ("a minute", "minutes")):
        if amount < 60:
            return one if amount == 1 else f"{amount} {several}"
        amount = math.ceil(amount / 60)
    return "an hour" if amount == 1 else f"{amount} hours"
