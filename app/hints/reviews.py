"""The review of an ended game. It is worked out once, and kept in a stream beside the game's."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection

from app.games.embargo import Embargo, close_of
from app.games.stream import StoredGame
from app.infrastructure.long_work import LongWork
from app.infrastructure.problems import Problem
from app.infrastructure.store import events
from app.infrastructure.store.event_store import EventStore
from app.infrastructure.store.streams import Stream, by_type
from replay.history.events import Fact
from replay.history.position import Position
from replay.solver.review import Review, review

REVIEW = Stream[Mapping[str, Any]]("review:", by_type({"reviewed": lambda _, event: event.data}), {})


@dataclass(frozen=True)
class Reviews:
    store: EventStore
    embargo: Embargo
    long_work: LongWork

    def review(self, game: StoredGame) -> Mapping[str, Any]:
        """The game's review, which is worked out if it has none."""
        self.embargo.refuse(close_of(game.state), "A review")
        if not game.state.over:
            raise Problem("game_in_play", "A game can be reviewed once it is won or resigned.")
        if kept := self.store.state(REVIEW, game.id):
            return kept
        path = game.state.position.path()
        found = self.long_work.run(partial(review, path[0].board, path[-1].line()))
        return self.store.change(
            REVIEW, game.id, lambda first: [] if first else [_reviewed(found, path)]
        ).state

    def kept(self, game_id: str, close: int | None) -> Mapping[str, Any]:
        self.embargo.refuse(close, "A review")
        if kept := self.store.state(REVIEW, game_id):
            return kept
        raise Problem("not_found", "This game has no review: its player hasn't asked for one.")


def is_reviewed(connection: Connection, game_id: str) -> bool:
    return events.exists(connection, REVIEW.prefix + game_id)


def _reviewed(found: Review, path: list[Position]) -> Fact:
    """The review with its places given as versions of the game, and not as depths in its line."""

    def between(depth: int, moves: int) -> dict[str, int]:
        return {"before": path[depth].version, "version": path[depth + moves].version}

    lost_by = None
    if found.lost_by:
        depth, better = found.lost_by
        lost_by = {**between(depth, 1), "move": path[depth + 1].move, "better": better}
    idle_passes = [{**between(depth, draws), "draws": draws} for depth, draws in found.idle_passes]
    return Fact("reviewed", {**found._asdict(), "lost_by": lost_by, "idle_passes": idle_passes})
