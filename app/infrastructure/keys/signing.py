"""The signing key, which is made from the server's secret."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from app.infrastructure.problems import CannotStart
from app.infrastructure.settings import Settings

MIN_SECRET_LENGTH = 16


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


def _stored_secret(path: Path) -> str:
    try:
        if not path.exists():
            _make_secret(path)
        return path.read_text("utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        raise CannotStart(f"The secret in {path} can't be read or made: {error}.") from None


def _make_secret(path: Path) -> None:
    """Writes a new secret and links it into place, so that processes starting together agree on one."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        print(secrets.token_hex(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
