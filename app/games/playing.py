"""The use cases of play: load the game, let the rules decide, append."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

from app.daily import embargo
from app.games import summaries
from app.games.folds import Folded
from app.games.writing import append
from app.ids import new_id
from app.problems import Damaged, Problem, invalid
from app.service import Service
from app.store.events import Conflict, retried
from replay import Game, UnknownVersion, dealt
from replay.finish import finishing_line
from replay.history import decisions
from replay.history.events import Fact
from replay.rules.errors import Refused
from replay.rules.notation import DRAW


def deal_game(service: Service, player: str, variant: str, seed: str) -> Folded:
    return append(service, new_id(), None, [dealt(variant, seed, player)])


def make_moves(service: Service, player: str, game_id: str, expected: int, moves: Sequence[str]) -> Folded:
    # A refused batch leaves no event, yet would tell what its earlier moves turned up.
    could_peek = any(move.strip().lower() != DRAW for move in moves[1:])
    if could_peek and embargo.holds(service, own_game(service, player, game_id).game.deal.day):
        raise invalid("moves", "Until a daily deal closes, only draws may follow a request's first move.")
    return change(service, player, game_id, expected, lambda game: decisions.make_moves(game, moves))


def undo(service: Service, player: str, game_id: str, expected: int, to: int | None) -> Folded:
    try:
        return change(service, player, game_id, expected, lambda game: decisions.undo(game, to))
    except UnknownVersion as error:
        raise invalid("to", str(error)) from None


def redo(service: Service, player: str, game_id: str, expected: int) -> Folded:
    return change(service, player, game_id, expected, decisions.redo)


def finish(service: Service, player: str, game_id: str, expected: int) -> Folded:
    return change(
        service, player, game_id, expected, lambda game: decisions.finish(game, finishing_line(game.board))
    )


def resign(service: Service, player: str, game_id: str, expected: int) -> Folded:
    return change(service, player, game_id, expected, decisions.resign)


def fork(service: Service, player: str, source: Folded, at: int | None) -> Folded:
    embargo.refuse(service, source.game.deal.day, "Forking")
    game = as_of(source, at)
    with service.folds.turn_for(game.position.depth):
        return append(service, new_id(), None, decisions.fork(game, source.id, player))


@retried
def change(
    service: Service, player: str, game_id: str, expected: int, decide: Callable[[Game], Sequence[Fact]]
) -> Folded:
    # An append that succeeds proves that the cached fold was current. Only a refusal needs a fresh look.
    seen = service.folds.last_seen(game_id)
    if seen and (seen.game.deal.player, seen.game.version) == (player, expected):
        with suppress(Conflict, Refused, UnknownVersion):
            return append(service, game_id, seen, decide(seen.game))

    before = own_game(service, player, game_id)
    require_version(before, expected)
    return append(service, game_id, before, decide(before.game))


def require_version(folded: Folded, expected: int) -> None:
    if (version := folded.game.version) != expected:
        detail = f"The game is at version {version}, not {expected}. It may have been played elsewhere."
        raise Problem("version_conflict", detail, current_version=version)


def own_game(service: Service, player: str, game_id: str) -> Folded:
    try:
        folded = service.folds.load(game_id)
    except Damaged:
        with service.database.reading() as connection:
            summary = summaries.find(connection, game_id)
        if summary is None or summary.player == player:
            raise
        folded = None
    if folded is None or folded.game.deal.player != player:
        raise Problem("not_found", "You have no such game.")
    return folded


def as_of(folded: Folded, at: int | None) -> Game:
    try:
        return folded.game if at is None else folded.game.as_of(at)
    except UnknownVersion as error:
        raise invalid("at", str(error)) from None


def random_seed() -> str:
    """A number short enough to read out to a friend."""
    return str(1 + secrets.randbelow(999_999_999))
