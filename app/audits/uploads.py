"""The limits of an upload, whether it is to be audited or watched."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import request

from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.http.limits import RateLimit
from app.infrastructure.http.parsing import json_body
from app.infrastructure.problems import invalid
from replay import Unreadable
from replay.proof.record import MAX_RECORD_BYTES

UPLOADS = RateLimit("uploads", by_address="120/minute")
JSON_BYTES_AN_EVENT = 140
MAX_UPLOADED_VALUES = 1_100_000
"""Room for a seal of 100,000 results."""


@contextmanager
def uploaded(costly: CostlyWork) -> Iterator[Any]:
    """The request's body, parsed, for a block that waits its turn. `Unreadable` becomes a refusal."""
    try:
        with costly.turn_for((request.content_length or MAX_RECORD_BYTES) // JSON_BYTES_AN_EVENT):
            yield json_body(MAX_RECORD_BYTES, MAX_UPLOADED_VALUES)
    except Unreadable as error:
        raise invalid("record", str(error)) from None
