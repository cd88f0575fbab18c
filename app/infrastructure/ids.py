"""Ids of players, games and links."""

import re
import secrets
from base64 import b32encode

ID = re.compile("[a-z2-7]{16}")


def new_id() -> str:
    """80 random bits: unguessable, and safe in a URL, a file name or a command line."""
    return b32encode(secrets.token_bytes(10)).decode().lower()
