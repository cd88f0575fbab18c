"""The lines that a game's hints follow. They are stored, as fresh searches could disagree and loop."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from app.infrastructure.store.streams import RecentStream, by_type
from replay import Board, Event, Game, UnknownVersion, play
from replay.history.events import Fact
from replay.history.position import Position
from replay.rules.errors import BadMove

SOLVED, ADVISED = "solved", "advised"
"""The solver's line, which wins, and the coach's, which knows no unseen card. Neither follows the other's."""


class Plan(NamedTuple):
    position: int
    moves: list[str]


def _planned(plans: Mapping[str, Plan], event: Event) -> Mapping[str, Plan]:
    return {**plans, event.type: Plan(event.data["position"], event.data["moves"].split())}


PLAN = RecentStream("plan:", by_type({SOLVED: _planned, ADVISED: _planned}), {})
"""A game's latest plan of each kind. One that many of the other kind have followed is forgotten."""


def planned(kind: str, start: Position, moves: list[str]) -> Fact:
    return Fact(kind, {"position": start.version, "moves": " ".join(moves)})


def lines_of(plan: Plan | None, game: Game) -> dict[Board, list[str]]:
    """Each board on the plan, with the moves that follow it. A plan that doesn't fit the game has none."""
    with suppress(UnknownVersion, BadMove):
        if plan:
            *boards, _ = accumulate(plan.moves, play, initial=game.as_of(plan.position).board)
            return {board: plan.moves[made:] for made, board in enumerate(boards)}
    return {}
