"""The variants on offer."""

from marshmallow import Schema
from marshmallow.fields import Function, Integer, String

from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.fields import one_of
from app.infrastructure.http.paging import Page, PageQuery, page_of, page_schema
from replay import VARIANTS

api = Blueprint("variants", "The games that can be dealt.")


class VariantSchema(Schema):
    id = one_of("VariantId", VARIANTS)
    name = String(required=True)
    decks = Integer(required=True)
    foundations = Integer(required=True)
    tableau = Function(
        lambda variant: len(variant.tableau),
        required=True,
        metadata={"type": "integer", "description": "Piles."},
    )
    reserve = Integer(required=True, metadata={"description": "Cards at the deal."})
    stock = Integer(required=True, metadata={"description": "Cards at the deal."})


@api.get("/variants")
@api.query(PageQuery)
@api.response(200, page_schema(VariantSchema))
def list_variants(limit: int, after: str | None) -> Page:
    """List the variants, the default first"""
    return page_of(VARIANTS, limit, after)
