"""Until a secret deal closes, nothing may give away its seed, a hidden card or another player's moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.infrastructure.problems import Problem
from app.infrastructure.times import Clock, moment, rfc3339
from replay import Game
from replay.proof.daily import closes_at


def close_of_day(day: str | None) -> int | None:
    return closes_at(day) if day else None


def close_of(game: Game) -> int | None:
    """When the game's deal stops being secret. None if it never was."""
    return close_of_day(game.deal.day)


@dataclass(frozen=True)
class Embargo:
    clock: Clock

    def holds(self, close: int | None) -> bool:
        return close is not None and self.clock() < close

    def refuse(self, close: int | None, what: str) -> None:
        if close and self.holds(close):
            detail = f"{what} has to wait until this deal closes, on {moment(close):%Y-%m-%d at %H:%M} UTC."
            raise Problem("embargoed", detail, opens_at=rfc3339(close))

    def hide_seed(self, close: int | None, view: Mapping[str, Any]) -> dict[str, Any]:
        return {**view, "seed": None if self.holds(close) else view["seed"]}
