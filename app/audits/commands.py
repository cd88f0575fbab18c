"""The use cases of audits: the verifier, with what only this server knows."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from app.audits import deal_exposures, ranked_checks
from app.audits.coach import Coach
from app.audits.copied_line import copied_line_signals
from app.audits.player_age import player_age
from app.audits.published import Published
from app.audits.sealed import audit_seals, lost_record_checks, seal_checks
from app.games.embargo import Embargo, close_of
from app.games.receipts import stored_record
from app.infrastructure.keys import KEYS
from app.infrastructure.long_work import LongWork
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from app.infrastructure.store.projections import Projection
from app.rounds import leaderboard
from app.rounds.round import Round
from replay import Audit, Game, Record, Unreadable
from replay.proof.audit import examine
from replay.proof.files import Files, with_checks
from replay.proof.findings import Check, RankedWin
from replay.proof.rounds import counted


@dataclass(frozen=True)
class Audits:
    database: Database
    long_work: LongWork
    embargo: Embargo
    entries: Projection
    coach: Coach
    asker_is_member: Callable[[str], bool]
    """Whether the player who asks for the audit is in a league."""

    def audit_stored(self, game_id: str) -> Audit:
        """Audits a game from its rows as they are, never from the cache."""
        with self.database.reading() as connection:
            self.long_work.charge(events.head(connection, game_id)[0])
        return self._audit(game_id)

    def _audit_record(self, record: Record) -> Audit:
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

    def audit_files(self, files: Files) -> Audit:
        """Audits a record, seals, or both together."""
        if files.record and not files.seals:
            return self._audit_record(files.record)
        with self.database.reading() as connection:
            audit = audit_seals(connection, files)
        if files.record is None:
            return audit
        alone = self._audit_record(files.record)
        more = [check for check in audit.checks if check not in alone.checks]
        return with_checks(replace(alone, trusted=audit.trusted), more)

    def _audit(self, game_id: str) -> Audit:
        with self.database.snapshot() as connection:
            audit, game = audit_streams(Published(connection, self.long_work.charge), game_id)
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
                round_ = _round_of(connection, game)
                copied = copied_line_signals(connection, self.long_work, game_id, game, round_)
            ranked_win = round_ and self._ranked_win(game_id, game, round_)
            evidence = audit.evidence and replace(audit.evidence, ranked_win=ranked_win)
            return replace(audit, signals=(*audit.signals, *copied), evidence=evidence)
        return audit

    def _ranked_win(self, game_id: str, game: Game, round_: Round) -> RankedWin:
        coach = self.coach.game_of(round_)  # it may wait, so no connection is held
        with self.database.reading() as connection:
            return RankedWin(
                par=round_.par,
                coach=coach,
                field=deal_exposures.field_of(connection, round_, but=game_id),
                player_age=player_age(connection, game.deal),
                earlier_looks=deal_exposures.stopped_by(connection, round_, game.deal.at),
            )

    def _may_see_round(self, game: Game) -> bool:
        return not game.deal.round or self.asker_is_member(game.deal.round["league"])


def _round_of(connection: Connection, game: Game) -> Round | None:
    """None if it is unknown or damaged, which `commitment` says."""
    with suppress(Damaged):
        entrant = Published(connection).entrant_of(game)
        return entrant and entrant.round
    return None


def audit_streams(published: Published, game_id: str) -> tuple[Audit, Game | None]:
    """The checks of a stored game that read no projection, and the game as far as it keeps to the rules."""
    record = stored_record(published.connection, game_id)
    try:
        audit, game = examine(record, None, published.keys)
    except Unreadable as error:
        raise Damaged(game_id, f"Game {game_id}: {error}") from None
    checks = []
    if audit.key and not audit.trusted:
        checks.append(
            Check("receipt", False, f"It is signed by {audit.key}, which is not this server's key.")
        )
    if game and _claims_a_place(audit):
        checks += ranked_checks.round_checks(published, game_id, game)
    return _amended(audit, [*checks, *seal_checks(published, record, game)]), game


def _claims_a_place(audit: Audit) -> bool:
    return any(check.name == "commitment" for check in audit.checks)


def _amended(audit: Audit, checks: Iterable[Check]) -> Audit:
    """The audit with more checks, each in place of any that has its name."""
    by_name = {check.name: check for check in (*audit.checks, *checks)}
    return replace(audit, valid=all(check.ok for check in by_name.values()), checks=tuple(by_name.values()))
