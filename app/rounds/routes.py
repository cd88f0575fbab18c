from flask import request
from marshmallow.fields import Integer

from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.paging import Page, page_schema
from app.rounds.due_seals import DueSeals
from app.rounds.seal_schemas import ChainQuery, SealLinkSchema
from app.rounds.seal_views import SealViews


def seal_routes(views: SealViews, due: DueSeals) -> Blueprint:
    api = Blueprint("seals", "The signed results of the rounds that have closed, in one hash chain.")

    @api.before_app_request  # type: ignore[untyped-decorator]
    def seal_what_has_closed() -> None:
        """Leaves out a game's requests, so that no move waits, and what needs no database."""
        if request.blueprint not in (None, "monitoring", "assets") and "game_id" not in (
            request.view_args or ()
        ):
            due.catch_up()

    @api.get("/seals")
    @api.query(ChainQuery)
    @api.response(200, page_schema(SealLinkSchema, Integer))
    def list_seals(limit: int, after: int) -> Page:
        """List the chain of seals, oldest first

        A day's link is its seal without the results. A league's is its number and hash alone.
        """
        return views.chain_page(limit, after)

    return api
