"""The `copied_line` signal. `docs/audits.md` gives the threshold's method."""

from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import Connection

from app.audits import fingerprints
from app.audits.entrants import entrant_of
from app.games.game_cache import GAME, GameCache
from app.infrastructure.problems import Damaged
from app.rounds import leaderboard
from replay import Game, deal
from replay.proof.findings import Signal
from replay.proof.likeness import Likeness, Trail

LEAST_SHARE = 0.7
FEWEST_CHOICES = 8


def is_a_copy(likeness: Likeness) -> bool:
    return likeness.share >= LEAST_SHARE and likeness.choices >= FEWEST_CHOICES


def copied_line_signals(connection: Connection, cache: GameCache, game_id: str, game: Game) -> list[Signal]:
    ours = fingerprints.trail_of(game)
    for source, theirs in _earlier_lines(connection, cache, game_id, game, ours):
        if is_a_copy(likeness := ours.likeness(theirs)):
            detail = (
                f"It shares {likeness.share:.0%} of its layouts with {source}, and passes over the same "
                f"obvious move at {likeness.choices} of them."
            )
            return [Signal("copied_line", detail)]
    return []


def _earlier_lines(
    connection: Connection, cache: GameCache, game_id: str, game: Game, ours: Trail
) -> Iterator[tuple[str, Trail]]:
    with suppress(Damaged):  # `commitment` says so
        if entrant := entrant_of(connection, game):
            yield (
                "the solver's line",
                Trail(deal(entrant.round.variant, entrant.round.seed), entrant.round.line.split()),
            )
    for suspect in fingerprints.suspects(connection, game_id, game, ours.marks):
        entry = leaderboard.find(connection, suspect)
        if entry and entry.player != game.deal.player:
            with suppress(Damaged):  # that game's damage is for its own audit
                with cache.turn_for(entry.version):
                    theirs = GAME.load(connection, suspect).state
                    trail = theirs and fingerprints.trail_of(theirs)
                if trail is not None:
                    yield f"another player's earlier win (/r/{entry.replay})", trail
