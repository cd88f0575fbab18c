"""A league is the fold of its stream: its seats, its open invitations and its rounds."""

from collections.abc import Mapping
from typing import NamedTuple

from app.infrastructure.store.streams import Stream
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


class League(NamedTuple):
    seats: Mapping[str, Seat] = {}
    """By id, oldest first. A removed seat stays, as its attempts do."""
    seat_of: Mapping[str, str] = {}
    """The seat of everyone who has ever held one. Nobody holds a second, so nobody gets a second game."""
    invitations: Mapping[str, Invitation] = {}
    """The unused ones, by the hash of their code."""
    invitations_made: int = 0
    rounds: Mapping[str, Round] = {}
    """By the id of the request that set each, in order of number."""
    changes: tuple[Event, ...] = ()
    """Of the roster."""

    @property
    def roster(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.removed]

    def seat_held_by(self, player: str | None) -> Seat | None:
        seat = self.seats.get(self.seat_of.get(player or "", ""))
        return seat if seat and seat.player == player and not seat.removed else None

    def round(self, number: int) -> Round | None:
        return list(self.rounds.values())[number - 1] if 1 <= number <= len(self.rounds) else None


def evolve(league: League, event: Event) -> League:
    data = event.data
    if event.type == ROUND_SET:
        new = Round(data["variant"], data["seed"], data["line"], league_terms(data["round"]), event.at)
        return league._replace(rounds={**league.rounds, data["id"]: new})
    if event.type == INVITED:
        unused = {**league.invitations, data["code"]: Invitation(data["by"], data["seat"])}
        return league._replace(invitations=unused, invitations_made=league.invitations_made + 1)

    seat = _changed(league.seats.get(data["seat"]) or Seat(data["seat"], data["player"]), event)
    return league._replace(
        seats={**league.seats, seat.id: seat},
        seat_of={**league.seat_of, seat.player: seat.id},
        invitations={
            code: invitation
            for code, invitation in league.invitations.items()
            if code != data.get("code") and not _is_voided(invitation, seat, event)
        },
        changes=(*league.changes, event),
    )


def _changed(seat: Seat, event: Event) -> Seat:
    if event.type == REMOVED:
        return seat._replace(removed=True, organiser=False)
    if event.type in (JOINED, HANDED_OVER):
        return seat._replace(player=event.data["player"], removed=False)
    return seat._replace(organiser=event.type in (FOUNDED, APPOINTED))


def _is_voided(invitation: Invitation, seat: Seat, event: Event) -> bool:
    """An invitation lapses with its maker's office, and once the seat that it hands over changes hands."""
    return (invitation.by == seat.id and not seat.organiser) or (
        invitation.seat == seat.id and event.type in SEATINGS
    )


LEAGUE = Stream("league:", evolve, League())
