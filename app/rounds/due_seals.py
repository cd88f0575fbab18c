"""Sealing whatever has closed. There is no scheduler: requests look, at most once a second in each worker."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from threading import Lock, Thread
from typing import TypeAlias

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from app.infrastructure.problems import Damaged
from app.rounds.attempts import count_attempts
from app.rounds.round import Round
from app.rounds.sealing import Sealer

Unsealed: TypeAlias = Callable[[Connection, int, int], Iterable[Round]]
"""Finds the rounds of one kind that closed from one time to another, and have no seal."""

WHILE_WAITING = 200
"""How many rounds and attempts a request seals before it answers. A thread does the rest."""
OVERLAP_MS = 600_000
"""A league's round is stored once its deal is found, which may be after its close."""

log = logging.getLogger(__name__)


class DueSeals:
    def __init__(self, sealer: Sealer, sources: Sequence[Unsealed]) -> None:
        self._sealer = sealer
        self._sources = sources
        self._working = Lock()
        self._looked_at = 0
        self._sealed_until = 0

    def catch_up(self) -> None:
        """Seals the rounds that are due, oldest first. A failure is left for the next look."""
        if not self._working.acquire(blocking=False):
            return
        with ExitStack() as working, suppress(SQLAlchemyError):
            working.callback(self._working.release)
            now = self._sealer.store.clock()
            if now // 1000 == self._looked_at // 1000:
                return
            self._looked_at = now
            first, rest = self._due(now)
            self._seal(first)
            if rest:
                Thread(target=self._finish, args=(rest, now, working.pop_all()), daemon=True).start()
            else:
                self._sealed_until = now

    def _due(self, now: int) -> tuple[list[Round], list[Round]]:
        """Those that are quick to seal, and the rest."""
        since, room = max(0, min(self._sealed_until, now) - OVERLAP_MS), WHILE_WAITING
        with self._sealer.store.database.reading() as connection:
            due = [round_ for find in self._sources for round_ in find(connection, since, now)]
            due.sort(key=lambda round_: (round_.terms.closes_at, round_.id))
            for index, round_ in enumerate(due):
                room -= 1 + count_attempts(connection, round_, at_most=room)
                if room < 0:
                    return due[:index], due[index:]
        return due, []

    def _finish(self, rounds: Sequence[Round], now: int, working: ExitStack) -> None:
        with working:
            try:
                self._seal(rounds)
                self._sealed_until = now
            except SQLAlchemyError:
                log.warning("Sealing was cut short. The next request takes it up.")

    def _seal(self, rounds: Sequence[Round]) -> None:
        for round_ in rounds:
            try:
                self._sealer.seal(round_)
            except Damaged as damage:
                log.error("%s So %s can't be sealed.", damage.detail, round_.id)
