"""What an audit reports."""

from dataclasses import dataclass

from replay.history.game import Status


@dataclass(frozen=True)
class Check:
    """Proof."""

    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class Signal:
    """Grounds to look, never proof."""

    name: str
    detail: str


@dataclass(frozen=True)
class Audit:
    valid: bool
    status: Status | None
    """How the game stands after the events that keep to the rules; None if not even the deal does."""
    key: str | None
    """The key that signed this record, if one did."""
    trusted: bool
    checks: tuple[Check, ...]
    signals: tuple[Signal, ...] = ()
