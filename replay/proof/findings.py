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
class CoachsGame:
    """How the coach, which sees only what a player sees, played a deal."""

    won: bool
    moves: int


@dataclass(frozen=True)
class Field:
    """A round's other wins that stand, or a sample of them if there are many."""

    wins: int
    median_moves: int
    fewest_moves: int


@dataclass(frozen=True)
class RankedWin:
    """What a server knows around a ranked win, once its round has closed."""

    par: int
    coach: CoachsGame | None
    """None until the coach has played the deal."""
    field: Field | None
    player_age: str
    earlier_looks: int
    """The other attempts that had seen most of the deal, and stopped unwon before this one began."""


@dataclass(frozen=True)
class Evidence:
    """Facts about how a game was played, with no verdict."""

    moves: int
    moves_taken_back: int
    """The moves that aren't on the final line."""
    cards_hidden: int
    """At the deal."""
    cards_peeked: int
    """The cards that a move taken back was the first to show."""
    moves_after_close: int
    """Of a ranked game."""
    ranked_win: RankedWin | None = None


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
    evidence: Evidence | None = None
    """Of the events that keep to the rules; None if not even the deal does."""
