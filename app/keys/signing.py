"""The signing key comes from the secret. Its public half is an event, so old receipts outlive the secret."""

import hmac
import logging
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from sqlalchemy import Connection

from app.problems import CannotStart
from app.settings import Settings
from app.store import events
from app.store.database import Database
from replay.history.events import Fact
from replay.proof.receipt import public_hex

STREAM = "keys"
MIN_SECRET_LENGTH = 16

log = logging.getLogger(__name__)


def signing_key(settings: Settings) -> Ed25519PrivateKey:
    path = settings.data_dir / "secret"
    secret = settings.secret_key or _stored_secret(path)
    if len(secret) < MIN_SECRET_LENGTH:
        source = "CANFIELD_SECRET_KEY" if settings.secret_key else f"The secret in {path}"
        raise CannotStart(
            f"{source} must be at least {MIN_SECRET_LENGTH} characters: a guess would forge receipts."
        )
    seed = hmac.digest(secret.encode(errors="surrogateescape"), b"canfield receipt key", "sha256")
    return Ed25519PrivateKey.from_private_bytes(seed)


def register_key(database: Database, key: Ed25519PrivateKey, at: int) -> None:
    public = public_hex(key)
    with database.reading() as connection:
        if public in public_keys(connection):
            return
    with database.upkeep() as connection:
        if public in public_keys(connection):
            return
        earlier = events.read(connection, STREAM)
        events.extend(connection, STREAM, earlier, Fact("key_added", {"key": public}), at)
    if earlier:
        log.warning(
            "The secret is not the one that this database was used with: it was lost or changed, or this "
            "node has another CANFIELD_SECRET_KEY than the rest. New receipts are signed with the new key "
            "%s. Old receipts still verify, and players keep their games. To sign with the old key again, "
            "restore the file 'secret' in the data folder, or set CANFIELD_SECRET_KEY to its contents.",
            public,
        )


def public_keys(connection: Connection) -> dict[str, int]:
    """Each key and when it was added, oldest first."""
    return {event.data["key"]: event.at for event in events.read(connection, STREAM) if "key" in event.data}


def _stored_secret(path: Path) -> str:
    try:
        if not path.exists():
            _make_secret(path)
        return path.read_text("utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        raise CannotStart(f"The secret in {path} can't be read or made: {error}.") from None


def _make_secret(path: Path) -> None:
    """Linked into place when it is whole, so that processes starting together agree on one."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        print(secrets.token_hex(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
