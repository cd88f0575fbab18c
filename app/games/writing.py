"""The one way that a game changes: facts become events, and are stored with all that follows from them."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from app.daily import leaderboard
from app.games import receipts, summaries
from app.games.folds import Folded
from app.service import Service
from app.store import events
from replay import chain, fold
from replay.history.events import Fact
from replay.proof.daily import earns_a_place


def append(
    service: Service,
    game_id: str,
    before: Folded | None,
    facts: Sequence[Fact],
    alongside: Callable[[Connection, Folded], object] | None = None,
) -> Folded:
    """All of it is stored or none, `alongside`'s writes too.

    Raises `events.Conflict` if the game has moved on since `before`.
    """
    new = chain(game_id, facts, service.clock(), before and before.last)
    after = Folded(game_id, fold(new, before and before.game), new[-1])
    with service.database.writing() as connection:
        events.append(connection, game_id, new, before and before.last)
        if before:
            summaries.advance(connection, after)
        else:
            summaries.add(connection, after)
        if after.game.over:
            receipts.issue(connection, service.key, after)
        if earns_a_place(after.game):
            leaderboard.enter(connection, after)
        if alongside:
            alongside(connection, after)
    return service.folds.remember(after)
