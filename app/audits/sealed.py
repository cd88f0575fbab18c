"""The checks that hold this server's seals, its games and uploaded files to one another."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from app.games.embargo import round_id
from app.infrastructure.keys.public_keys import KEYS
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.rounds import seals
from app.rounds.leaderboard import entries
from replay import Game, Record
from replay.proof.findings import Check
from replay.proof.rounds import terms_of
from replay.proof.seal import Head, Result, batches, result_of
from replay.proof.seal_checks import check_place, some


def seal_checks(connection: Connection, record: Record, game: Game | None) -> list[Check]:
    """Holds a game to its round's seal, if there is one and the game has or earns a place."""
    terms = terms_of(game.deal) if game and game.deal.ranked else None
    if not (game and terms):
        return []
    try:
        seal = seals.find(connection, round_id(game.deal.variant, terms.name))
        sealed = seal and seal.result(connection, record.game)
    except Damaged as damage:
        return [Check("seal", False, damage.detail)]
    earned = result_of(record.game, game, record.events)
    if not (seal and (sealed or earned)):
        return []
    if seal.head.key not in KEYS.load(connection, "").state:
        return [Check("seal", False, f"Its round's seal is signed by {seal.head.key}, not by this server.")]
    return [check_place(seal.head, sealed, earned)]


def lost_record_checks(connection: Connection, record: Record, game: Game | None) -> list[Check]:
    """For a record that this server signed: nothing if it still has the game just so."""
    stored = events.latest(connection, record.game)
    if stored == list(record.events[-1:]):
        return []
    fate = "now has other events for it: it was changed" if stored else "no longer has it: it was deleted"
    detail = f"This server signed this game, and {fate}, or an older backup was restored. Keep this record."
    return [Check("kept", False, detail), *seal_checks(connection, record, game)]


def changes_since(connection: Connection, head: Head, results: Iterable[Result]) -> list[str]:
    """What has become of a sealed round, in words. It names no game that the seal doesn't."""
    lost, sealed = [], set()
    for batch in batches(results, 100):
        sealed |= {result.game for result in batch}
        kept = events.hashes_at(connection, [(result.game, result.version) for result in batch])
        lost += [result.game for result in batch if kept.get(result.game) != result.hash]
    query = select(entries.c.game).where(entries.c.variant == head.variant, entries.c.date == head.round)
    listed = set(connection.scalars(query))
    faults = [f"Sealed, and since deleted or changed: {some(lost)}."] if lost else []
    if unlisted := sorted(sealed - listed - set(lost)):
        faults.append(f"Sealed, and no longer on the leaderboard: {some(unlisted)}.")
    if added := listed - sealed:
        faults.append(f"Places on the leaderboard that were added after the seal: {len(added):,}.")
    return faults
