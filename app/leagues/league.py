"""A league is the fold of its stream: its seats, its open invitations and its rounds."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from app.infrastructure.store.fold_cache import FoldCache
from app.infrastructure.store.streams import Stream, by_type
from app.rounds.round import Round
from replay import Event
from replay.proof.rounds import league_terms

FOUNDED, INVITED, JOINED, HANDED_OVER = "founded", "invited", "joined", "handed_over"
APPOINTED, DISMISSED, REMOVED, ROUND_SET = "appointed", "dismissed", "removed", "round_set"
SEATINGS = (FOUNDED, JOINED, HANDED_OVER, REMOVED)
"""The events that change who is a member."""


class Seat(NamedTuple):
    id: str
    player: str
    organiser: bool = False
    removed: bool = False


class Invitation(NamedTuple):
    by: str
    """The seat of the organiser who made it."""
    seat: str | None
    """The seat that it hands over, if any."""


@dataclass
class League:
    """Only the fold changes one, and only its own copy."""

    seats: dict[str, Seat] = field(default_factory=dict)
    """By id, oldest first. A removed seat stays, as its attempts do."""
    seat_of: dict[str, str] = field(default_factory=dict)
    """The seat of everyone who has ever held one. Nobody holds a second, so nobody gets a second game."""
    invitations: dict[str, Invitation] = field(default_factory=dict)
    """The unused ones, by the hash of their code."""
    invitations_made: int = 0
    rounds: dict[str, Round] = field(default_factory=dict)
    """By the id of the request that set each, in order of number."""
    changes: list[Event] = field(default_factory=list)
    """Of the roster."""

    @property
    def roster(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.removed]

    def seat_held_by(self, player: str | None) -> Seat | None:
        seat = self.seats.get(self.seat_of.get(player or "", ""))
        return seat if seat and seat.player == player and not seat.removed else None

    def round(self, number: int) -> Round | None:
        return list(self.rounds.values())[number - 1] if 1 <= number <= len(self.rounds) else None


def _round_set(league: League, event: Event) -> League:
    data = event.data
    terms = league_terms(data["round"])
    league.rounds[data["id"]] = Round(data["variant"], data["seed"], data["line"], terms, event.at)
    return league


def _invited(league: League, event: Event) -> League:
    league.invitations[event.data["code"]] = Invitation(event.data["by"], event.data["seat"])
    league.invitations_made += 1
    return league


def _seat_changed(league: League, event: Event, **changes: Any) -> League:
    """Gives the seat to the event's player, with these changes."""
    data = event.data
    before = league.seats.get(data["seat"])
    seat = (before or Seat(data["seat"], ""))._replace(player=data["player"], **changes)
    league.seats[seat.id], league.seat_of[seat.player] = seat, seat.id
    league.invitations.pop(data.get("code", ""), None)
    if before:
        league.invitations = {
            code: each for code, each in league.invitations.items() if not _is_voided(each, seat, event)
        }
    league.changes.append(event)
    return league


def _is_voided(invitation: Invitation, seat: Seat, event: Event) -> bool:
    """An invitation lapses with its maker's office, and once the seat that it hands over changes hands."""
    return (invitation.by == seat.id and not seat.organiser) or (
        invitation.seat == seat.id and event.type in SEATINGS
    )


class _LeagueStream(Stream[League]):
    def fold(self, state: League, new: Sequence[Event]) -> League:
        """Copies the league once, and changes that. A copy for each event would take quadratic time."""
        return super().fold(League(**{name: copy(part) for name, part in vars(state).items()}), new)


_EFFECTS: dict[str, Callable[[League, Event], League]] = {
    FOUNDED: partial(_seat_changed, organiser=True),
    JOINED: partial(_seat_changed, removed=False),
    HANDED_OVER: partial(_seat_changed, removed=False),
    APPOINTED: partial(_seat_changed, organiser=True),
    DISMISSED: partial(_seat_changed, organiser=False),
    REMOVED: partial(_seat_changed, organiser=False, removed=True),
    INVITED: _invited,
    ROUND_SET: _round_set,
}
LEAGUE = _LeagueStream("league:", by_type(_EFFECTS), League())

CACHED_EVENTS = 100_000


def league_cache(charge: Callable[[int], None] = lambda _: None) -> FoldCache[League]:
    return FoldCache(LEAGUE, CACHED_EVENTS, charge=charge)
