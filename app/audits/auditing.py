"""The verifier, with what only this server knows."""

from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import Connection

from app.audits import standing
from app.audits.copying import copied_line_signals
from app.daily import embargo, leaderboard
from app.games.folds import Folded
from app.games.receipts import stored_record
from app.keys.signing import public_keys
from app.problems import Damaged
from app.service import Service
from app.store import events
from replay import Audit, Game, Record, Unreadable
from replay.proof.audit import examine
from replay.proof.findings import Check


def audit_game(service: Service, game_id: str) -> Audit:
    """From the rows as they are, never from a cache."""
    with service.database.snapshot() as connection:
        try:
            audit, game = check_stored(connection, stored_record(connection, game_id))
        except Unreadable as error:
            raise Damaged(f"Game {game_id}: {error}") from None
        # While the day is open, that signal would tell of the solver's line or another player's.
        if game and game.deal.ranked and game.status == "won" and not embargo.holds(service, game.deal.day):
            return replace(audit, signals=(*audit.signals, *copied_line_signals(connection, game_id, game)))
    return audit


def audit_upload(service: Service, record: Record) -> Audit:
    """A ranked win that is stored here just as it was uploaded gets the server's checks too."""
    with service.database.reading() as connection:
        keys = public_keys(connection)
    audit, game = examine(record, None, keys)
    if audit.trusted and game and game.deal.ranked:
        with service.database.reading() as connection:
            stored_here = events.latest(connection, record.game) == list(record.events[-1:])
        if stored_here:
            return audit_game(service, record.game)
    return audit


def check_stored(connection: Connection, record: Record) -> tuple[Audit, Game | None]:
    audit, game = examine(record, None, public_keys(connection))
    checks = []
    if audit.key and not audit.trusted:
        checks.append(
            Check("receipt", False, f"It is signed by {audit.key}, which is not this server's key.")
        )
    entry = leaderboard.find(connection, record.game)
    if entry or any(check.name == "commitment" for check in audit.checks):
        folded = Folded(record.game, game, record.events[game.version - 1]) if game else None
        if game:
            checks.append(standing.check_published_commitment(connection, game))
            checks.append(standing.check_first_attempt(connection, record.game, game))
        checks.append(standing.check_score(connection, folded, entry))
    return _amended(audit, checks), game


def _amended(audit: Audit, checks: Iterable[Check]) -> Audit:
    """A check takes the place of one with its name."""
    by_name = {check.name: check for check in (*audit.checks, *checks)}
    return replace(audit, valid=all(check.ok for check in by_name.values()), checks=tuple(by_name.values()))
