"""What can be wrong with a stream. No check here reads a projection."""

from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import Connection

from app.audits.commands import audit_streams
from app.contests.contest import CONTEST
from app.contests.moderators import MODERATOR, NAME_RESETS
from app.daily.deals import DAILY
from app.games.receipts import RECEIPT
from app.hints.plans import PLAN
from app.hints.reviews import REVIEW
from app.infrastructure.keys.public_keys import KEYS
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.infrastructure.store.streams import Folded, Stream
from app.replays.shares import SHARES
from app.rounds.attempts import ATTEMPT, attempt_of
from replay import Game

GAME_NAMED_BY: Mapping[Stream[Any], Callable[[Folded[Any]], str | None]] = {
    **dict.fromkeys((RECEIPT, SHARES, PLAN, REVIEW, CONTEST), lambda folded: folded.id),
    ATTEMPT: lambda folded: folded.state,
    **dict.fromkeys((DAILY, MODERATOR, NAME_RESETS, KEYS), lambda _: None),
}
"""Every kind of stream but a game's own, and how to find the game that one is about."""


def sound_game(connection: Connection, game_id: str) -> Game:
    """Loads a game that passes its audit. Raises `Damaged`."""
    audit, game = audit_streams(connection, game_id)
    faults = [check.detail for check in audit.checks if not check.ok and check.name != "in_time"]
    if faults or game is None:  # winning after the close is no damage
        raise Damaged(game_id, " ".join(faults))
    if game.deal.ranked and ATTEMPT.load(connection, attempt_of(game)).state != game_id:
        raise Damaged(game_id, "It is ranked, but it isn't its player's attempt at the round.")
    return game


def check_stream(connection: Connection, name: str) -> None:
    """Raises `Damaged` unless a stream that isn't a game's can be folded, and its game is there."""
    kind = next((kind for kind in GAME_NAMED_BY if name.startswith(kind.prefix)), None)
    if kind is None:
        raise Damaged(name, "No stream of Canfield's has such a name.")
    require_game(connection, name, GAME_NAMED_BY[kind](kind.load(connection, name.removeprefix(kind.prefix))))


def require_game(connection: Connection, named_in: str, game_id: str | None) -> None:
    if game_id and not events.latest(connection, game_id):
        raise Damaged(named_in, f"It names the game {game_id}, whose events are gone.")
