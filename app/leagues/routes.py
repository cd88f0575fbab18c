"""The routes of a league and its roster."""

from functools import partial
from typing import Any

from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.idempotency import Intents
from app.infrastructure.http.limits import RateLimit, limited
from app.infrastructure.http.origin import own_origin
from app.infrastructure.http.paging import Page, PageQuery, page_schema
from app.leagues import decisions, schemas
from app.leagues.commands import Leagues, Membership
from app.leagues.views import LeagueViews
from app.players.identity import Identity

ACTING = ("wrong_player", "forbidden", "not_found")  # without a token too, a league is not found
ROSTERS = RateLimit("changes to leagues", by_address="6000/hour", by_player="3000/hour")


def league_routes(identity: Identity, intents: Intents, leagues: Leagues, views: LeagueViews) -> Blueprint:
    api = Blueprint("leagues", "Leagues and their rosters. To anyone but its members, a league is a 404.")

    def member(league_id: str) -> Membership:
        return leagues.membership(identity.player_if_any(), league_id)

    @api.post("/leagues")
    @api.body(schemas.NameLeagueSchema)
    @api.response(201, schemas.LeagueSchema)
    @api.refuses("unauthenticated", "forbidden")
    @limited(ROSTERS)
    @api.idempotent()
    def create_league(name: str) -> dict[str, Any]:
        """Make a league, with yourself as its organiser"""
        player = identity.player()
        return views.league(leagues.found(intents.current(player).id, player, name))

    @api.get("/leagues")
    @api.query(PageQuery)
    @api.response(200, page_schema(schemas.LeagueSchema))
    @api.refuses("unauthenticated")
    def list_leagues(limit: int, after: str | None) -> Page:
        """List your leagues"""
        return views.leagues_page(identity.player(), limit, after)

    @api.get("/leagues/<league_id>")
    @api.response(200, schemas.LeagueSchema)
    @api.refuses(*ACTING)
    def get_league(league_id: str) -> dict[str, Any]:
        """Get a league and its roster"""
        return views.league(member(league_id))

    @api.patch("/leagues/<league_id>")
    @api.body(schemas.NameLeagueSchema)
    @api.response(200, schemas.LeagueSchema)
    @api.refuses(*ACTING)
    @limited(ROSTERS)
    def rename_league(league_id: str, name: str) -> dict[str, Any]:
        """Rename a league, which erases the old name"""
        leagues.rename(organiser := member(league_id), name)
        return views.league(organiser)

    @api.get("/leagues/<league_id>/changes")
    @api.query(PageQuery)
    @api.response(200, page_schema(schemas.RosterChangeSchema))
    @api.refuses(*ACTING)
    def list_roster_changes(league_id: str, limit: int, after: str | None) -> Page:
        """List every change of the roster, newest first"""
        return views.changes_page(member(league_id), limit, after)

    @api.post("/leagues/<league_id>/invitations")
    @api.body(schemas.InviteSchema)
    @api.response(201, schemas.NewInvitationSchema)
    @api.refuses(*ACTING)
    @limited(ROSTERS)
    @api.idempotent()
    def create_invitation(league_id: str, seat: str | None) -> dict[str, str]:
        """Make an invitation, for one use"""
        organiser = member(league_id)
        code = leagues.invite(organiser, intents.current(organiser.seat.player), seat)
        return {"code": code, "url": f"{own_origin()}/join#{code}"}

    @api.post("/invitations/lookup")
    @api.body(schemas.CodeSchema)
    @api.response(200, schemas.InvitationSchema)
    @api.refuses("not_found")
    def look_up_invitation(code: str) -> dict[str, Any]:
        """See what an invitation is to, without using it"""
        return views.invitation(code)

    @api.post("/memberships")
    @api.body(schemas.CodeSchema)
    @api.response(201, schemas.LeagueSchema)
    @api.alt_response(
        200, schema=schemas.LeagueSchema, success=True, description="You were a member already."
    )
    @api.refuses(*ACTING, "unauthenticated")
    @api.idempotent()
    def join_league(code: str) -> tuple[dict[str, Any], int]:
        """Use an invitation"""
        joined, by_this_code = leagues.join(identity.player(), code)
        return views.league(joined), 201 if by_this_code else 200

    @api.patch("/leagues/<league_id>/seats/<seat_id>")
    @api.body(schemas.ChangeSeatSchema)
    @api.response(200, schemas.LeagueSchema)
    @api.refuses(*ACTING)
    @limited(ROSTERS)
    def change_seat(league_id: str, seat_id: str, organiser: bool) -> dict[str, Any]:
        """Appoint or dismiss an organiser"""
        return views.league(leagues.set_organiser(member(league_id), seat_id, organiser))

    @api.delete("/leagues/<league_id>/seats/<seat_id>")
    @api.response(204)
    @api.refuses(*ACTING)
    def remove_seat(league_id: str, seat_id: str) -> None:
        """Remove a seat

        Its attempts stay in view.
        """
        leagues.change(member(league_id), partial(decisions.remove, seat_id=seat_id))

    return api
