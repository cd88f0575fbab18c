"""The routes by which a player makes, sees and revokes the links to their games."""

from marshmallow import Schema
from marshmallow.fields import Boolean, Function, String

from app.games.requests import READING
from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.fields import EmptySchema, about
from app.infrastructure.http.idempotency import Intents
from app.infrastructure.http.limits import RateLimit, limited
from app.infrastructure.http.origin import own_origin
from app.infrastructure.http.paging import Page, PageQuery, page, page_schema, unknown_cursor
from app.infrastructure.ids import ID
from app.players.identity import Identity
from app.replays.commands import OwnLink, Replays


class LinkSchema(Schema):
    slug = String(required=True)
    url = Function(lambda link: f"{own_origin()}/r/{link.slug}", required=True, metadata={"type": "string"})
    game = String(required=True)
    revocable = Boolean(required=True, metadata=about("False for the link on a leaderboard."))


def add_sharing_routes(api: Blueprint, identity: Identity, intents: Intents, replays: Replays) -> None:
    @api.post("/games/<game_id>/share")
    @api.body(EmptySchema)
    @api.response(201, LinkSchema)
    @api.alt_response(200, schema=LinkSchema, success=True, description="The link that it has already.")
    @api.refuses(*READING, "forbidden")
    @limited(RateLimit("new links", by_address="2400/minute", by_player="120/minute"))
    @api.idempotent()
    def share_game(game_id: str) -> tuple[OwnLink, int]:
        """Share a game"""
        player = identity.player()
        intent = intents.current(player)
        link = replays.share(player, game_id, intent)
        return link, 201 if link.slug == intent.id else 200

    @api.get("/games/<game_id>/share")
    @api.response(200, LinkSchema)
    @api.refuses(*READING)
    def get_link(game_id: str) -> tuple[OwnLink, int]:
        """Get a game's link, if it has one"""
        return replays.own_link(identity.player(), game_id), 200

    @api.delete("/games/<game_id>/share")
    @api.response(204)
    @api.refuses(*READING, "forbidden")
    def revoke_link(game_id: str) -> None:
        """Revoke a game's link

        Sharing again makes a new one.
        """
        replays.revoke(identity.player(), game_id)

    @api.get("/shares")
    @api.query(PageQuery)
    @api.response(200, page_schema(LinkSchema))
    @api.refuses("unauthenticated")
    def list_links(limit: int, after: str | None) -> Page:
        """List the links to your games"""
        if after is not None and not ID.fullmatch(after):
            raise unknown_cursor()
        return page(
            replays.own_links(identity.player(), after or "", limit + 1), limit, lambda link: link.slug
        )

    @api.delete("/shares")
    @api.response(204)
    @api.refuses("unauthenticated", "forbidden")
    def revoke_all_links() -> None:
        """Revoke every link of yours that isn't on a leaderboard"""
        replays.revoke_all(identity.player())
