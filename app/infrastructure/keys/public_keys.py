"""The stream of every public key that this server has signed with, so that old receipts outlive a secret."""

import logging
from collections.abc import Mapping

from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.infrastructure.store.event_store import EventStore
from app.infrastructure.store.streams import Stream, by_type
from replay.history.events import Fact

KEYS = Stream[Mapping[str, int]](
    "keys", by_type({"key_added": lambda keys, event: {**keys, event.data["key"]: event.at}}), {}
)
"""When each key was added, oldest first. There is one such stream, and its id is empty."""

log = logging.getLogger(__name__)


def installation_name(store: EventStore) -> str:
    """A short name that all nodes of an installation agree on for good: the start of its first hash."""
    with store.database.reading() as connection:
        return "".join(first.hash[:8] for first in events.read(connection, KEYS.prefix, 1, 1))


def register_key(store: EventStore, public: str) -> None:
    try:
        earlier = store.state(KEYS, "")
    except Damaged as damage:  # audits fail until it is restored, and play goes on
        log.error(damage.detail)
        return
    store.change(KEYS, "", lambda keys: [] if public in keys else [Fact("key_added", {"key": public})])
    if earlier and public not in earlier:
        log.warning(
            "The secret is not the one that this database was used with: it was lost or changed, or this "
            "node has another CANFIELD_SECRET_KEY than the rest. New receipts are signed with the new key "
            "%s. Old receipts still verify, and players keep their games. To sign with the old key again, "
            "restore the file 'secret' in the data folder, or set CANFIELD_SECRET_KEY to its contents.",
            public,
        )
