"""A game's receipt is signed once, as it ends, and kept in a stream of its own."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from sqlalchemy import Connection

from app.games.stream import StoredGame
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.infrastructure.store.event_store import Consequence
from app.infrastructure.store.streams import Stream, by_type
from replay import Record
from replay.history.events import Fact
from replay.proof.receipt import Receipt, sign

RECEIPT = Stream[Receipt | None]("receipt:", by_type({"signed": lambda _, event: Receipt(**event.data)}))


def sign_ending(key: Ed25519PrivateKey, game: StoredGame) -> Consequence | None:
    if not (game.last and game.state.over):
        return None
    signed = Fact("signed", sign(key, game.id, game.last)._asdict())
    return Consequence(RECEIPT, game.id, lambda _: [signed])


def find(connection: Connection, game_id: str) -> Receipt | None:
    """The game's receipt. A damaged one counts as none, so that the game can still be shown and audited."""
    try:
        return RECEIPT.load(connection, game_id).state
    except Damaged:
        return None


def stored_record(connection: Connection, game_id: str) -> Record:
    """The game's events as they are, for a verifier to judge. Read it in a snapshot, as it has two parts."""
    return Record(game_id, events.read(connection, game_id), find(connection, game_id))
