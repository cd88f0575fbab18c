"""What may be asked of a league. Each decision gives the facts to append, or refuses."""

from hashlib import sha256

from app.infrastructure.problems import Problem
from app.leagues.league import (
    APPOINTED,
    DISMISSED,
    FOUNDED,
    HANDED_OVER,
    INVITED,
    JOINED,
    REMOVED,
    ROUND_SET,
    Invitation,
    League,
    Seat,
)
from app.rounds.round import stated
from replay.history.events import Fact
from replay.proof.daily import commitment
from replay.proof.rounds import Terms, league_round_name

MAX_SEATS = 2000
MAX_INVITATIONS = 2000
"""Unused at one time."""
MAX_INVITATIONS_EVER = 10_000
MAX_CHANGES = 10_000
"""Of the roster. Past it, seats can still be removed."""
MAX_ROUNDS = 1000


def found(seat_id: str, player: str) -> list[Fact]:
    return [Fact(FOUNDED, {"seat": seat_id, "player": player})]


def invite(league: League, by: Seat, code: str, seat_id: str | None) -> list[Fact]:
    require_organiser(by)
    _require_room(len(league.invitations), MAX_INVITATIONS, "unused invitations")
    _require_room(league.invitations_made, MAX_INVITATIONS_EVER, "invitations in all")
    _require_room(len(league.changes), MAX_CHANGES, "changes of its roster")
    return [Fact(INVITED, {"code": hashed(code), "by": by.id, "seat": seat_id and _seat(league, seat_id).id})]


def join(league: League, player: str, code: str, new_seat_id: str) -> list[Fact]:
    """Seats a player: in the seat that the invitation hands over, the one that they had, or a new one."""
    held, had = league.seat_held_by(player), league.seats.get(league.seat_of.get(player, ""))
    known = league.invitations.get(hashed(code))
    if held and (known is None or known.seat in (None, held.id)):
        return []  # a member uses up no invitation
    invitation = invitation_of(league, code)
    if had and (invitation.seat not in (None, had.id) or (invitation.seat is None and had.player != player)):
        raise Problem("forbidden", "You have had a seat in this league, and can have no other.")
    seat_id = invitation.seat or (had.id if had else new_seat_id)
    if seat_id not in league.seats:
        _require_room(len(league.seats), MAX_SEATS, "seats, the removed ones too")
    seated = {"seat": seat_id, "player": player, "by": league.seats[invitation.by].player}
    return [Fact(HANDED_OVER if invitation.seat else JOINED, {**seated, "code": hashed(code)})]


def set_organiser(league: League, by: Seat, seat_id: str, organiser: bool) -> list[Fact]:
    require_organiser(by)
    seat = _seat(league, seat_id)
    if seat.organiser == organiser:
        return []
    _require_room(len(league.changes), MAX_CHANGES, "changes of its roster")
    return _change(league, by, seat, APPOINTED if organiser else DISMISSED)


def remove(league: League, by: Seat, seat_id: str) -> list[Fact]:
    require_organiser(by)
    return _change(league, by, _seat(league, seat_id), REMOVED)


def require_room_for_round(league: League, by: Seat) -> None:
    require_organiser(by)
    _require_room(len(league.rounds), MAX_ROUNDS, "rounds")


def set_round(
    league: League, by: Seat, request_id: str, draft: Terms, variant: str, seed: str, line: list[str]
) -> list[Fact]:
    """`draft` lacks only what depends on the round's number."""
    if request_id in league.rounds:
        return []
    require_room_for_round(league, by)
    number = len(league.rounds) + 1
    assert draft.league
    name = league_round_name(draft.league, number)
    terms = draft._replace(name=name, number=number, commitment=commitment(variant, name, seed))
    deal = {"variant": variant, "seed": seed, "line": " ".join(line)}
    return [Fact(ROUND_SET, {"id": request_id, "by": by.player, **deal, "round": stated(terms)})]


def invitation_of(league: League, code: str) -> Invitation:
    if invitation := league.invitations.get(hashed(code)):
        return invitation
    raise Problem("not_found", "That invitation has been used, or isn't one. Ask an organiser for another.")


def require_organiser(seat: Seat) -> None:
    if not seat.organiser:
        raise Problem("forbidden", "Only an organiser of this league can do that.")


def hashed(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()


def _change(league: League, by: Seat, seat: Seat, kind: str) -> list[Fact]:
    if seat.organiser and sum(other.organiser for other in league.roster) == 1:
        raise Problem("forbidden", "A league needs an organiser. Appoint another first.")
    return [Fact(kind, {"seat": seat.id, "player": seat.player, "by": by.player})]


def _seat(league: League, seat_id: str) -> Seat:
    seat = league.seats.get(seat_id.strip().lower())
    if seat is None or seat.removed:
        raise Problem("not_found", "This league has no such seat.")
    return seat


def _require_room(count: int, most: int, what: str) -> None:
    if count >= most:
        raise Problem("forbidden", f"A league has at most {most:,} {what}.")
