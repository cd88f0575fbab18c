"""The use cases of hint and rescue. Both leave a `hinted` event, and so make the game assisted."""

from functools import partial
from typing import NamedTuple

from app.daily import embargo
from app.games.folds import Folded
from app.games.playing import change, own_game, require_version
from app.hints import plans
from app.problems import Problem
from app.service import Service
from replay.history.decisions import require_room
from replay.history.events import hinted, rewound
from replay.history.position import Position
from replay.solver import Verdict, solve
from replay.solver.rescue import TurningPoint, turning_point

HINT_SECONDS = 2.0


class Hint(NamedTuple):
    verdict: Verdict
    move: str | None
    after: Folded


class Rescue(NamedTuple):
    lost_by: Position | None
    after: Folded


def hint(service: Service, player: str, game_id: str, expected: int) -> Hint:
    before = _game_to_help(service, player, game_id, expected, events=1)
    position = before.game.position
    verdict: Verdict = "winnable"
    moves = plans.planned(service, before).get(position.board)
    if moves is None:
        verdict, moves, _ = service.searches.run(
            partial(solve, position.board, seconds=HINT_SECONDS, short=True)
        )
        if moves:
            plans.adopt(service, game_id, position, moves)
    after = change(service, player, game_id, expected, lambda _: [hinted("hint")])
    return Hint(verdict, moves[0] if moves else None, after)


def rescue(service: Service, player: str, game_id: str, expected: int) -> Rescue:
    before = _game_to_help(service, player, game_id, expected, events=2)
    path, plan = before.game.position.path(), plans.planned(service, before)
    known = next(
        (TurningPoint(p.depth, plan[p.board], False) for p in reversed(path) if p.board in plan), None
    )
    point = service.searches.run(partial(turning_point, path[0].board, path[-1].line(), known))
    if point is None:
        raise Problem(
            "no_rescue", "The solver found no win from any position of this line, not even the deal."
        )
    target = path[point.depth]
    if target is path[-1]:
        raise Problem("no_rescue", "There is nothing to rescue: this position can still be won.")
    plans.adopt(service, game_id, target, point.moves)
    after = change(service, player, game_id, expected, lambda _: [hinted("rescue"), rewound(target.version)])
    return Rescue(path[point.depth + 1] if point.next_is_lost else None, after)


def _game_to_help(service: Service, player: str, game_id: str, expected: int, events: int) -> Folded:
    """Whatever would refuse the events refuses the search, before it runs."""
    folded = own_game(service, player, game_id)
    embargo.refuse(service, folded.game.deal.day, "The solver's help")
    require_version(folded, expected)
    require_room(folded.game, events)
    return folded
