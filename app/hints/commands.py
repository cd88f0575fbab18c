"""The use cases of hint and rescue. Both leave a `hinted` event, and so make the game assisted."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from app.games.commands import Games, require_version
from app.games.embargo import Embargo, close_of
from app.games.game_cache import StoredGame
from app.hints.plans import PLAN, lines_of, solved
from app.infrastructure.problems import Damaged, Problem
from app.infrastructure.solver.searches import Searches
from app.infrastructure.store.event_store import EventStore
from replay import Board
from replay.history.decisions import require_room
from replay.history.events import hinted, rewound
from replay.history.position import Position
from replay.solver import Verdict, solve
from replay.solver.rescue import TurningPoint, turning_point

HINT_SECONDS = 2.0


class Hint(NamedTuple):
    verdict: Verdict
    move: str | None
    after: StoredGame


class Rescue(NamedTuple):
    lost_by: Position | None
    after: StoredGame


@dataclass(frozen=True)
class Hints:
    store: EventStore
    games: Games
    embargo: Embargo
    searches: Searches

    def hint(self, player: str, game_id: str, expected: int) -> Hint:
        before = self._game_to_help(player, game_id, expected, events=1)
        position = before.state.position
        verdict: Verdict = "winnable"
        moves = self._planned(before).get(position.board)
        if moves is None:
            search = partial(solve, position.board, seconds=HINT_SECONDS, short=True)
            verdict, moves, _ = self.searches.run(search)
            if moves:
                self._adopt(game_id, position, moves)
        after = self.games.change(player, game_id, expected, lambda _: [hinted("hint")])
        return Hint(verdict, moves[0] if moves else None, after)

    def rescue(self, player: str, game_id: str, expected: int) -> Rescue:
        before = self._game_to_help(player, game_id, expected, events=2)
        path, plan = before.state.position.path(), self._planned(before)
        known = next(
            (TurningPoint(p.depth, plan[p.board], False) for p in reversed(path) if p.board in plan), None
        )
        point = self.searches.run(partial(turning_point, path[0].board, path[-1].line(), known))
        if point is None:
            detail = "The solver found no win from any position of this line, not even the deal."
            raise Problem("no_rescue", detail)
        target = path[point.depth]
        if target is path[-1]:
            raise Problem("no_rescue", "There is nothing to rescue: this position can still be won.")
        self._adopt(game_id, target, point.moves)
        facts = [hinted("rescue"), rewound(target.version)]
        after = self.games.change(player, game_id, expected, lambda _: facts)
        return Rescue(path[point.depth + 1] if point.next_is_lost else None, after)

    def _game_to_help(self, player: str, game_id: str, expected: int, events: int) -> StoredGame:
        """Loads the game, and refuses before the search whatever would refuse the events after it."""
        stored = self.games.own(player, game_id)
        self.embargo.refuse(close_of(stored.state), "The solver's help")
        require_version(stored, expected)
        require_room(stored.state, events)
        return stored

    def _planned(self, stored: StoredGame) -> dict[Board, list[str]]:
        with suppress(Damaged):  # hints go on without a plan
            return lines_of(self.store.state(PLAN, stored.id), stored.state)
        return {}

    def _adopt(self, game_id: str, start: Position, moves: list[str]) -> None:
        with suppress(Damaged):
            self.store.change(PLAN, game_id, lambda _: [solved(start, moves)])
