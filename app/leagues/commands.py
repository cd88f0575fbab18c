"""The use cases of a league's roster. Its name is an erasable text, kept under the league's id."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.infrastructure.http.idempotency import Intent
from app.infrastructure.ids import ID, new_id
from app.infrastructure.problems import Problem
from app.infrastructure.store.event_store import Alongside, EventStore
from app.infrastructure.store.streams import Folded
from app.leagues import decisions
from app.leagues.league import LEAGUE, League, Seat
from app.leagues.members import leagues_of
from app.players import accounts, texts
from replay.history.events import Fact

MAX_LEAGUES = 100
"""For one player."""
ID_LENGTH = 16


class Membership(NamedTuple):
    """A league, as it is open to one of its members."""

    id: str
    league: League
    seat: Seat


class Leagues:
    def __init__(self, store: EventStore, scrub: Callable[[], None]) -> None:
        self._store = store
        self._scrub = scrub

    def membership(self, player: str | None, league_id: str) -> Membership:
        return _membership(self._load(league_id), player)

    def is_member(self, player: str | None, league_id: str) -> bool:
        return self.state(league_id).seat_held_by(player) is not None

    def state(self, league_id: str) -> League:
        return self._load(league_id).state

    def found(self, league_id: str, player: str, name: str) -> Membership:
        def decide(league: League) -> list[Fact]:
            if league.seats:
                return []
            self._require_room(player)
            return decisions.found(new_id(), player)

        self._store.change(
            LEAGUE, league_id, decide, lambda connection, _: texts.keep(connection, league_id, name)
        )
        return self.membership(player, league_id)

    def rename(self, member: Membership, name: str) -> None:
        decisions.require_organiser(member.seat)
        with self._store.database.writing() as connection:
            texts.keep(connection, member.id, name)
        self._scrub()

    def invite(self, member: Membership, intent: Intent, seat_id: str | None) -> str:
        """Makes an invitation, and gives its code: the league's id, and 128 secret bits."""
        code = member.id + intent.token[:32]

        def decide(league: League, by: Seat) -> list[Fact]:
            used = (change.data.get("code") for change in league.changes)
            made = intent.repeated and decisions.hashed(code) in (*league.invitations, *used)
            return [] if made else decisions.invite(league, by, code, seat_id)

        self.change(member, decide)
        return code

    def invited_to(self, code: str) -> tuple[str, Seat | None]:
        """The id of the league that an unused invitation is to, and the seat that it hands over."""
        folded = self._load(code[:ID_LENGTH])
        return folded.id, folded.state.seats.get(decisions.invitation_of(folded.state, code).seat or "")

    def join(self, player: str, code: str) -> tuple[Membership, bool]:
        """The membership, and whether it came of this invitation."""

        def decide(league: League) -> list[Fact]:
            if facts := decisions.join(league, player, code, new_id()):
                self._require_room(player)
            return facts

        member = _membership(self._store.change(LEAGUE, _clean_id(code[:ID_LENGTH]), decide), player)
        taken = {"player": player, "code": decisions.hashed(code)}.items()
        return member, any(change.data.items() >= taken for change in member.league.changes)

    def set_organiser(self, member: Membership, seat_id: str, organiser: bool) -> Membership:
        """Appoints or dismisses. Once every organiser has deleted themselves, any member may appoint."""
        with self._store.database.reading() as connection:
            organisers = (seat.player for seat in member.league.roster if seat.organiser)
            orphaned = not any(accounts.exists(connection, player) for player in organisers)

        def decide(league: League, by: Seat) -> list[Fact]:
            return decisions.set_organiser(
                league, by._replace(organiser=by.organiser or orphaned), seat_id, organiser
            )

        return _membership(self.change(member, decide), member.seat.player)

    def change(
        self,
        member: Membership,
        decide: Callable[[League, Seat], Sequence[Fact]],
        alongside: Alongside[League] | None = None,
    ) -> Folded[League]:
        """Appends what `decide` makes of the league and of the member's seat, as they are now."""
        return self._store.change(
            LEAGUE, member.id, lambda league: decide(league, _seat_in(league, member.seat.player)), alongside
        )

    def _load(self, league_id: str) -> Folded[League]:
        return self._store.load(LEAGUE, _clean_id(league_id))

    def _require_room(self, player: str) -> None:
        with self._store.database.reading() as connection:
            if len(leagues_of(connection, player)) >= MAX_LEAGUES:
                raise Problem("forbidden", f"A player is in at most {MAX_LEAGUES} leagues.")


def _clean_id(typed: str) -> str:
    """What isn't an id becomes the empty one, which no league has."""
    return league_id if ID.fullmatch(league_id := typed.strip().lower()) else ""


def _membership(folded: Folded[League], player: str | None) -> Membership:
    return Membership(folded.id, folded.state, _seat_in(folded.state, player))


def _seat_in(league: League, player: str | None) -> Seat:
    if seat := league.seat_held_by(player):
        return seat
    raise Problem("not_found", "You are in no such league.")
