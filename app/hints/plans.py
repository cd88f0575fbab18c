"""The lines that a game's hints follow. They are stored, as fresh searches could disagree and loop."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate
from operator import ge
from typing import NamedTuple

from app.infrastructure.store.streams import RecentStream, by_type
from replay import Board, Event, Game, UnknownVersion, play
from replay.history.events import Fact
from replay.rules.errors import BadMove
from replay.solver.unseen import until_a_card_shows

SOLVED, ADVISED, RESCUED = "solved", "advised", "rescued"
"""The solver's line, which wins; the coach's, which knows no unseen card; and the latest Rescue's."""


class Plan(NamedTuple):
    version: int
    """Of the game, when it stood where the line begins."""
    moves: list[str]


def _planned(plans: Mapping[str, Plan], event: Event) -> Mapping[str, Plan]:
    return {**plans, event.type: Plan(event.data["position"], event.data["moves"].split())}


PLAN = RecentStream("plan:", by_type(dict.fromkeys((SOLVED, ADVISED, RESCUED), _planned)), {})
"""A game's latest plan of each kind. One that many of other kinds have followed is forgotten."""


def planned(kind: str, game: Game, moves: list[str]) -> Fact:
    return Fact(kind, {"position": game.version, "moves": " ".join(moves)})


def winning_lines(plans: Mapping[str, Plan], game: Game) -> dict[Board, list[str]]:
    """Each board that is known to be winnable, with the moves that win."""
    return _lines_of(plans.get(RESCUED), game) | _lines_of(plans.get(SOLVED), game)


def advised_line(plans: Mapping[str, Plan], game: Game) -> list[str]:
    """The coach's moves from the game's board. Empty if it has to think again.

    Left to itself it might repeat the losing move, so it keeps to a Rescue's line up to its first new card.
    Its own plan holds only until the player has seen another card, on whatever line.
    """
    rescued, advised = plans.get(RESCUED), plans.get(ADVISED)
    moves = _lines_of(rescued, game).get(game.board)
    if rescued and moves and all(map(ge, game.board.unseen, game.as_of(rescued.version).unseen)):
        return until_a_card_shows(game.board, moves, game.unseen) or moves
    moves = _lines_of(advised, game).get(game.board)
    return moves if advised and moves and game.as_of(advised.version).unseen == game.unseen else []


def _lines_of(plan: Plan | None, game: Game) -> dict[Board, list[str]]:
    """Each board on the plan, with the moves that follow it. A plan that doesn't fit the game has none."""
    with suppress(UnknownVersion, BadMove):
        if plan:
            *boards, _ = accumulate(plan.moves, play, initial=game.as_of(plan.version).board)
            return {board: plan.moves[made:] for made, board in enumerate(boards)}
    return {}
