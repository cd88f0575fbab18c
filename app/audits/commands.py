"""The use cases of audits: the verifier, with what only this server knows."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from app.audits import looks, ranked_checks
from app.audits.coach import Coach
from app.audits.copied_line import copied_line_signals
from app.audits.entrants import entrant_of
from app.audits.player_age import player_age
from app.audits.sealed import lost_record_checks, seal_checks
from app.games.embargo import Embargo, close_of
from app.games.game_cache import GameCache
from app.games.receipts import stored_record
from app.infrastructure.keys.public_keys import KEYS
from app.infrastructure.problems import Damaged
from app.infrastructure.store.database import Database
from app.infrastructure.store.projections import Projection
from app.rounds import leaderboard
from replay import Audit, Game, Record, Unreadable
from replay.proof.audit import examine
from replay.proof.findings import Check, RankedWin
from replay.proof.rounds import counted


@dataclass(frozen=True)
class Audits:
    database: Database
    cache: GameCache
    embargo: Embargo
    entries: Projection
    coach: Coach
    asker_is_member: Callable[[str], bool]
    """Whether the player who asks for the audit is in a league."""

    def audit_stored(self, game_id: str) -> Audit:
        """Audits a game from its rows as they are, never from the cache."""
        with self.cache.turn_to_read(game_id):
            return self._audit(game_id)

    def audit_upload(self, record: Record) -> Audit:
        """Audits a record. A ranked win that is stored here just as uploaded gets the server's checks too."""
        with self.database.reading() as connection:
            keys = KEYS.load(connection, "").state
        audit, game = examine(record, None, keys)
        if audit.trusted and game:
            with self.database.reading() as connection:
                if lost := lost_record_checks(connection, record, game):
                    return _amended(audit, lost)
            if game.deal.ranked and self._may_see_round(game):
                return self._audit(record.game)
        return audit

    def _audit(self, game_id: str) -> Audit:
        with self.database.snapshot() as connection:
            audit, game = audit_streams(connection, game_id)
            entry = leaderboard.find(connection, game_id)
            if entry or _claims_a_place(audit):
                checks = [ranked_checks.check_score(connection, self.entries, game_id, game, entry)]
                if game and ranked_checks.has_earlier_game(connection, game):
                    checks.insert(0, ranked_checks.NOT_FIRST)
                audit = _amended(audit, checks)
        # While the round is open, the rest would tell of the deal or of another player's play.
        is_ranked_win = game and game.status == "won" and counted(game) is game
        if game and is_ranked_win and not self.embargo.holds(close_of(game)) and self._may_see_round(game):
            with self.database.reading() as connection:
                copied = copied_line_signals(connection, self.cache, game_id, game)
            evidence = audit.evidence and replace(audit.evidence, ranked_win=self._ranked_win(game_id, game))
            return replace(audit, signals=(*audit.signals, *copied), evidence=evidence)
        return audit

    def _ranked_win(self, game_id: str, game: Game) -> RankedWin | None:
        """None if its round is unknown or damaged, which `commitment` says."""
        entrant = None
        with self.database.reading() as connection, suppress(Damaged):
            entrant = entrant_of(connection, game)
        if entrant is None:
            return None
        round_ = entrant.round
        coach = self.coach.game_of(round_)  # it may wait, so no connection is held
        with self.database.reading() as connection:
            return RankedWin(
                par=round_.par,
                coach=coach,
                field=looks.field_of(connection, round_, but=game_id),
                player_age=player_age(connection, game.deal),
                earlier_looks=looks.stopped_by(connection, round_, game.deal.at),
            )

    def _may_see_round(self, game: Game) -> bool:
        return not game.deal.round or self.asker_is_member(game.deal.round["league"])


def audit_streams(connection: Connection, game_id: str) -> tuple[Audit, Game | None]:
    """The checks of a stored game that read no projection, and the game as far as it keeps to the rules."""
    record = stored_record(connection, game_id)
    try:
        audit, game = examine(record, None, KEYS.load(connection, "").state)
    except Unreadable as error:
        raise Damaged(game_id, f"Game {game_id}: {error}") from None
    checks = []
    if audit.key and not audit.trusted:
        checks.append(
            Check("receipt", False, f"It is signed by {audit.key}, which is not this server's key.")
        )
    if game and _claims_a_place(audit):
        checks += ranked_checks.round_checks(connection, game_id, game)
    return _amended(audit, [*checks, *seal_checks(connection, record, game)]), game


def _claims_a_place(audit: Audit) -> bool:
    return any(check.name == "commitment" for check in audit.checks)


def _amended(audit: Audit, checks: Iterable[Check]) -> Audit:
    """The audit with more checks, each in place of any that has its name."""
    by_name = {check.name: check for check in (*audit.checks, *checks)}
    return replace(audit, valid=all(check.ok for check in by_name.values()), checks=tuple(by_name.values()))
