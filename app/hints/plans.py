"""The lines that a game's hints follow. They are stored, as fresh searches could disagree and loop."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from app.infrastructure.store.streams import RecentStream, by_type
from replay import Board, Event, Game, UnknownVersion, play
from replay.history.events import Fact
from replay.rules.errors import BadMove
from replay.solver.unseen import until_a_card_shows

SOLVED, ADVISED = "solved", "advised"
"""The solver's line, which wins, and the coach's, which stops at the first unseen card."""


class Plan(NamedTuple):
    version: int
    """Of the game, when it stood where the line begins."""
    moves: list[str]


def _planned(plans: Mapping[str, Plan], event: Event) -> Mapping[str, Plan]:
    return {**plans, event.type: Plan(event.data["position"], event.data["moves"].split())}


PLAN = RecentStream("plan:", by_type({SOLVED: _planned, ADVISED: _planned}), {})
"""A game's latest plan of each kind. One that many of the other kind have followed is forgotten."""


def planned(kind: str, game: Game, moves: list[str]) -> Fact:
    return Fact(kind, {"position": game.version, "moves": " ".join(moves)})


def plans_after_rescue(game: Game, winning: list[str]) -> list[Fact]:
    """The coach too takes the winning line, up to the first unseen card, so it can't repeat the mistake."""
    advised = until_a_card_shows(game.board, winning, game.unseen) or winning
    return [planned(SOLVED, game, winning), planned(ADVISED, game, advised)]


def lines_of(plans: Mapping[str, Plan], kind: str, game: Game) -> dict[Board, list[str]]:
    """Each board on the plan, with the moves that follow it. A plan that doesn't fit the game has none.

    The coach's holds only until the player has seen another card, so after an undo it thinks again.
    """
    with suppress(UnknownVersion, BadMove):
        if plan := plans.get(kind):
            start = game.as_of(plan.version)
            if kind == SOLVED or start.unseen == game.unseen:
                *boards, _ = accumulate(plan.moves, play, initial=start.board)
                return {board: plan.moves[made:] for made, board in enumerate(boards)}
    return {}
