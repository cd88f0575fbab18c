"""The line that a game's hints follow. It is stored: two searches need not agree, and hints could loop."""

from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from app.infrastructure.store.streams import Stream
from replay import Board, Game, UnknownVersion, play
from replay.history.events import Fact
from replay.history.position import Position
from replay.rules.errors import BadMove


class Plan(NamedTuple):
    position: int
    moves: list[str]


PLAN = Stream[Plan | None](
    "plan:", lambda _, event: Plan(event.data["position"], event.data["moves"].split())
)
"""The latest plan for a game."""


def solved(start: Position, moves: list[str]) -> Fact:
    return Fact("solved", {"position": start.version, "moves": " ".join(moves)})


def lines_of(plan: Plan | None, game: Game) -> dict[Board, list[str]]:
    """Each board on the plan, with the moves that win from it. A plan that doesn't fit the game has none."""
    with suppress(UnknownVersion, BadMove):
        if plan:
            *boards, end = accumulate(plan.moves, play, initial=game.as_of(plan.position).board)
            if end.won:
                return {board: plan.moves[made:] for made, board in enumerate(boards)}
    return {}
