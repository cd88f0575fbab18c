"""A day's deal is the first and only event of its stream, so workers that race to make it agree on one."""

import logging
import secrets
from collections import defaultdict
from contextlib import suppress
from functools import partial
from threading import Lock, Thread
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import SQLAlchemyError

from app.hints.winnable import solved_deal
from app.problems import Damaged, Problem
from app.service import Service
from app.store import events
from replay import deal
from replay.history.events import Fact
from replay.proof import daily
from replay.solver import solve

PREFIX = "daily:"
PAR_SECONDS = 2.0

log = logging.getLogger(__name__)

_making: defaultdict[tuple[str, bool], Lock] = defaultdict(Lock)
"""By variant, and whether it is made ahead. It spares a worker's threads from all solving at once."""


class DailyDeal(NamedTuple):
    variant: str
    date: str
    seed: str
    commitment: str
    line: str
    """The solver's moves, with spaces between."""

    @property
    def par(self) -> int:
        return len(self.line.split())


def deal_of(service: Service, variant: str, day: str | None) -> DailyDeal:
    """`day` is None for today. Asking for today's deal makes it if need be, and starts on tomorrow's."""
    today = daily.day_of(service.clock())
    if day is not None and day != today:
        found = _stored(service, variant, day) if day < today else None
        if found is None:
            raise Problem("not_found", f"There is no daily deal for {day}.")
        return found
    found = _stored(service, variant, today)
    if found is None:
        with _making[variant, False]:
            found = _stored(service, variant, today) or _make(service, variant, today)
    with suppress(Damaged):  # that is tomorrow's trouble
        _make_ahead(service, variant, daily.day_after(today))
    return found


def find(connection: Connection, variant: str, day: str) -> DailyDeal | None:
    stored = events.read_sound(connection, f"{PREFIX}{variant}:{day}")
    return DailyDeal(**stored[0].data) if stored else None


def days_dealt(connection: Connection, variant: str, before: str, count: int) -> list[str]:
    """Newest first."""
    prefix, name = f"{PREFIX}{variant}:", events.events.c.stream
    query = select(name).where(name > prefix, name < prefix + before).order_by(name.desc()).limit(count)
    return [stream.removeprefix(prefix) for stream in connection.scalars(query)]


def publish(service: Service, variant: str, day: str, seed: str, line: list[str]) -> DailyDeal:
    """The deal that stands: this one, or the one that another worker stored first."""
    made = DailyDeal(variant, day, seed, daily.commitment(variant, day, seed), " ".join(line))
    with suppress(events.Conflict), service.database.writing() as connection:
        events.extend(
            connection, f"{PREFIX}{variant}:{day}", [], Fact("committed", made._asdict()), service.clock()
        )
    standing = _stored(service, variant, day)
    assert standing
    return standing


def _stored(service: Service, variant: str, day: str) -> DailyDeal | None:
    with service.database.reading() as connection:
        return find(connection, variant, day)


def _make(service: Service, variant: str, day: str) -> DailyDeal:
    seed, line = solved_deal(service, variant, partial(secrets.token_hex, 16))
    shorter = service.searches.run(partial(solve, deal(variant, seed), seconds=PAR_SECONDS, short=True)).moves
    return publish(service, variant, day, seed, min(line, shorter or line, key=len))


def _make_ahead(service: Service, variant: str, day: str) -> None:
    making = _making[variant, True]

    def make() -> None:
        try:
            _make(service, variant, day)
        except (Problem, SQLAlchemyError):
            log.warning("The %s deal of %s isn't made yet. The next request tries again.", variant, day)
        finally:
            making.release()

    if _stored(service, variant, day) is None and making.acquire(blocking=False):
        Thread(target=make, daemon=True).start()
