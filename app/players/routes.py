from typing import Any

from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.fields import EmptySchema
from app.infrastructure.http.limits import RateLimit
from app.infrastructure.http.paging import Page, PageQuery, page_of, page_schema
from app.players import schemas
from app.players.commands import Players
from app.players.identity import Identity, presented_token, refuse_other_sites, set_cookie


def player_routes(identity: Identity, players: Players) -> Blueprint:
    api = Blueprint("players", "Players and their tokens.")

    @api.post("/players")
    @api.body(schemas.NamingSchema)
    @api.response(201, schemas.NewPlayerSchema)
    @api.refuses("forbidden")
    @api.limited(RateLimit("new players", by_address="600/minute;5000/hour"))
    def create_player(name: str | None) -> dict[str, str]:
        """Make a player

        The whole sign-up. The token is also set as a cookie. A player who gives no name gets a friendly one.
        """
        refuse_other_sites()
        player = players.create(name)
        set_cookie(player["token"])
        return player

    @api.post("/players/me/tokens")
    @api.body(EmptySchema)
    @api.response(201, schemas.NewTokenSchema)
    @api.refuses("unauthenticated", "forbidden")
    def add_token() -> dict[str, Any]:
        """Make a token for another device"""
        return players.add_token(identity.player())._asdict()

    @api.get("/players/me/tokens")
    @api.query(PageQuery)
    @api.response(200, page_schema(schemas.TokenSchema))
    @api.refuses("unauthenticated")
    def list_tokens(limit: int, after: str | None) -> Page:
        """List your tokens, oldest first"""
        devices = players.devices(identity.player(), presented_token())
        return page_of({device.id: device._asdict() for device in devices}, limit, after)

    @api.delete("/players/me/tokens/<token_id>")
    @api.response(204)
    @api.refuses("unauthenticated", "forbidden", "not_found")
    def revoke_token(token_id: str) -> None:
        """Revoke a token

        Any but your last.
        """
        players.revoke_token(identity.player(), token_id)

    return api
