from marshmallow.fields import Integer

from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.paging import Page, page_schema
from app.seals.schemas import ChainQuery, SealLinkSchema
from app.seals.views import SealViews


def seal_routes(views: SealViews) -> Blueprint:
    api = Blueprint("seals", "The signed results of the rounds that have closed, in one hash chain.")

    @api.get("/seals")
    @api.query(ChainQuery)
    @api.response(200, page_schema(SealLinkSchema, Integer))
    def list_seals(limit: int, after: int) -> Page:
        """List the chain of seals, oldest first

        A day's link is its seal without the results. A league's is its number and hash alone.
        """
        return views.chain_page(limit, after)

    return api
