"""The checks that hold this server's seals, its games and uploaded files to one another."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.audits.published import Published
from app.games.embargo import round_id
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.rounds.leaderboard import entries
from app.seals import seals
from replay import InvalidEvent, Record
from replay.proof.findings import Check, Findings, Lost
from replay.proof.hashing import check_chain
from replay.proof.receipt import Receipt
from replay.proof.rounds import league_and_number, terms_of
from replay.proof.seal import Head, Result, batches, result_of
from replay.proof.seal_checks import held_to_seal, some
from replay.proof.seal_file import ChainPage

GAMES_A_QUERY = 100


class Changes(NamedTuple):
    """What has become of a sealed round."""

    lost: list[str]
    unlisted: list[str]
    added: int

    def in_words(self) -> list[str]:
        """It names no game that the seal doesn't."""
        faults = [f"Sealed, and since deleted or changed: {some(self.lost)}."] if self.lost else []
        if self.unlisted:
            faults.append(f"Sealed, and no longer on the leaderboard: {some(self.unlisted)}.")
        if self.added:
            faults.append(f"Places on the leaderboard that were added after the seal: {self.added:,}.")
        return faults


def held_to_stored_seal(published: Published, record: Record, found: Findings) -> Findings:
    """Holds a game to its round's seal, if there is one and the game has or earns a place."""
    game = found.game
    terms = terms_of(game.deal) if game and game.deal.ranked else None
    if not (game and terms):
        return found
    try:
        seal = published.seal_of(round_id(game.deal.variant, terms.name))
        sealed = seal.result(published.connection, record.game) if seal else None
    except Damaged as damage:
        return found.adding([Check("seal", False, damage.detail)])
    earned = result_of(record.game, game, record.events)
    if not (seal and (sealed or earned)):
        return found
    if seal.head.key not in published.keys:
        detail = f"Its round's seal is signed by {seal.head.key}, not by this server."
        return found.adding([Check("seal", False, detail)])
    return held_to_seal(found, seal.head, sealed, earned)


def lost_game(connection: Connection, signed: Receipt | Result) -> Lost | None:
    """For a game that this server signed: None if it still has every event of it just so."""
    # A sealed game may be played on after the close. Nothing may follow a receipt.
    last = signed.version + isinstance(signed, Receipt)
    try:
        stored = events.read(connection, signed.game, 1, last)
        check_chain(signed.game, stored)
        if stored[-1].hash == signed.hash:
            return None
    except (Damaged, InvalidEvent):
        pass
    changed = events.exists(connection, signed.game)
    fate = "now has other events for it: it was changed" if changed else "no longer has it: it was deleted"
    return Lost("kept", False, f"This server signed this game, and {fate}, or an older backup was restored.")


def changes_since(connection: Connection, head: Head, results: Iterable[Result]) -> Changes:
    lost, sealed = [], set()
    for batch in batches(results, GAMES_A_QUERY):
        sealed |= {result.game for result in batch}
        kept = events.hashes_at(connection, [(result.game, result.version) for result in batch])
        lost += [result.game for result in batch if kept.get(result.game) != result.hash]
    query = select(entries.c.game).filter_by(variant=head.variant, date=head.round)
    if parts := league_and_number(head.round):
        query = select(entries.c.game).filter_by(league=parts[0], round_number=int(parts[1]))
    listed = set(connection.scalars(query))
    return Changes(lost, sorted(sealed - listed - set(lost)), len(listed - sealed))


def stored_chain(connection: Connection, heads: Iterable[Head]) -> tuple[list[ChainPage], list[Check]]:
    """This server's chain, to hold its own seals to, or else the check that says why they can't be."""
    try:
        hashes = {head.number: head.hash for head in seals.every_head(connection)}
    except Damaged as damage:
        return [], [Check("seal_chain", False, damage.detail)]
    if later := [head.number for head in heads if head.number > len(hashes)]:
        detail = (
            f"The chain ends before seal {min(later):,}: it was cut short, or an older backup was restored."
        )
        return [], [Lost("seal_chain", False, detail)]
    return [ChainPage(hashes, True)], []
