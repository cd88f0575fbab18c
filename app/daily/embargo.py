"""Until a daily deal closes, nothing may give away its seed, a hidden card or another player's moves."""

from app.problems import Problem
from app.service import Service
from app.times import rfc3339
from replay.proof.daily import closes_at


def holds(service: Service, day: str | None) -> bool:
    """`day` is a game's daily date, and None for any other game."""
    return day is not None and service.clock() < closes_at(day)


def refuse(service: Service, day: str | None, what: str) -> None:
    if day and holds(service, day):
        detail = f"{what} has to wait until the daily deal of {day} closes, at 01:00 UTC of the next day."
        raise Problem("embargoed", detail, opens_at=rfc3339(closes_at(day)))
