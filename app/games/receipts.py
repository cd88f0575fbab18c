"""A game's receipt is signed once, as it ends, and kept in a stream of its own."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from sqlalchemy import Connection

from app.games.folds import Folded
from app.store import events
from replay import Record
from replay.history.events import Fact
from replay.proof.receipt import Receipt, sign

PREFIX = "receipt:"


def issue(connection: Connection, key: Ed25519PrivateKey, ended: Folded) -> None:
    receipt = sign(key, ended.id, ended.last)
    events.extend(connection, PREFIX + ended.id, [], Fact("signed", receipt._asdict()), ended.last.at)


def find(connection: Connection, game_id: str) -> Receipt | None:
    for event in events.read(connection, PREFIX + game_id):
        if {key: type(value) for key, value in event.data.items()} == Receipt.__annotations__:
            return Receipt(**event.data)
    return None


def stored_record(connection: Connection, game_id: str) -> Record:
    """As it is in the database, unchecked. Read it in a snapshot, or the game may end between its parts."""
    return Record(game_id, events.read(connection, game_id), find(connection, game_id))
