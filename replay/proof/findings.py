"""What an audit reports."""

from dataclasses import dataclass

from replay.history.game import Status


@dataclass(frozen=True)
class Check:
    """One check of an audit: its name, whether it passed, and why."""

    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class Signal:
    """Something odd about a game: a reason to look closer, which proves nothing."""

    name: str
    detail: str


@dataclass(frozen=True)
class Audit:
    """The verdict on a record, with the checks that it rests on."""

    valid: bool
    status: Status | None
    """How the game stands after the events that keep to the rules; None if not even the deal does."""
    key: str | None
    """The key that signed this record, if one did."""
    trusted: bool
    checks: tuple[Check, ...]
    signals: tuple[Signal, ...] = ()
