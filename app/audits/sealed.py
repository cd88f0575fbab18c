"""The checks that hold this server's seals, its games and uploaded files to one another."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from app.audits.published import Published
from app.games.embargo import round_id
from app.infrastructure.keys import KEYS
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.rounds.leaderboard import entries
from app.seals import seals
from replay import Audit, Game, Record
from replay.proof.files import Files, examine_files, with_checks
from replay.proof.findings import Check
from replay.proof.rounds import league_and_number, terms_of
from replay.proof.seal import Head, Result, batches, result_of
from replay.proof.seal_checks import check_place, check_results, some
from replay.proof.seal_file import ChainPage


def seal_checks(published: Published, record: Record, game: Game | None) -> list[Check]:
    """Holds a game to its round's seal, if there is one and the game has or earns a place."""
    terms = terms_of(game.deal) if game and game.deal.ranked else None
    if not (game and terms):
        return []
    try:
        seal = published.seal_of(round_id(game.deal.variant, terms.name))
        sealed = seal.result(published.connection, record.game) if seal else None
    except Damaged as damage:
        return [Check("seal", False, damage.detail)]
    earned = result_of(record.game, game, record.events)
    if not (seal and (sealed or earned)):
        return []
    if seal.head.key not in published.keys:
        return [Check("seal", False, f"Its round's seal is signed by {seal.head.key}, not by this server.")]
    return [check_place(seal.head, sealed, earned)]


def lost_record_checks(connection: Connection, record: Record, game: Game | None) -> list[Check]:
    """For a record that this server signed: nothing if it still has the game just so."""
    stored = events.latest(connection, record.game)
    if stored == list(record.events[-1:]):
        return []
    fate = "now has other events for it: it was changed" if stored else "no longer has it: it was deleted"
    detail = f"This server signed this game, and {fate}, or an older backup was restored. Keep this record."
    return [Check("kept", False, detail), *seal_checks(Published(connection), record, game)]


def changes_since(connection: Connection, head: Head, results: Iterable[Result]) -> list[str]:
    """What has become of a sealed round, in words. It names no game that the seal doesn't."""
    lost, sealed = [], set()
    for batch in batches(results, 100):
        sealed |= {result.game for result in batch}
        kept = events.hashes_at(connection, [(result.game, result.version) for result in batch])
        lost += [result.game for result in batch if kept.get(result.game) != result.hash]
    query = select(entries.c.game).filter_by(variant=head.variant, date=head.round)
    if parts := league_and_number(head.round):
        query = select(entries.c.game).filter_by(league=parts[0], round_number=int(parts[1]))
    listed = set(connection.scalars(query))
    faults = [f"Sealed, and since deleted or changed: {some(lost)}."] if lost else []
    if unlisted := sorted(sealed - listed - set(lost)):
        faults.append(f"Sealed, and no longer on the leaderboard: {some(unlisted)}.")
    if added := listed - sealed:
        faults.append(f"Places on the leaderboard that were added after the seal: {len(added):,}.")
    return faults


def audit_seals(connection: Connection, files: Files) -> Audit:
    """The verifier's audit of uploaded seals, and for this server's own, what has become of them since."""
    keys = KEYS.load(connection, "").state
    if not all(head.genuine and head.key in keys for head, _ in files.seals):
        return examine_files(files, None, keys)
    checks, pages = [], files.pages
    try:
        pages = pages or [ChainPage({head.number: head.hash for head in seals.every_head(connection)}, True)]
    except Damaged as damage:
        checks.append(Check("seal_chain", False, damage.detail))
    if files.record is None and all(check_results(seal).ok for seal in files.seals):
        changes = " ".join(change for seal in files.seals for change in changes_since(connection, *seal))
        unchanged = "This server still has every sealed game, and no other on the leaderboard."
        checks.append(Check("kept", not changes, changes or unchanged))
    return with_checks(examine_files(files._replace(pages=pages), None, keys), checks)
