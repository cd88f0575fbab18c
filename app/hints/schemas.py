from marshmallow import Schema, validate
from marshmallow.fields import Integer, Nested, String

from app.games.schemas import GameSchema
from app.infrastructure.http.fields import about


class HintSchema(Schema):
    verdict = String(
        required=True,
        validate=validate.OneOf(["winnable", "lost", "unknown"]),
        metadata=about("`lost` is proven; `unknown` means that the search ran out of budget."),
    )
    move = String(required=True, allow_none=True)
    game = Nested(GameSchema, required=True)


class LosingMoveSchema(Schema):
    version = Integer(required=True)
    move = String(required=True)


class RescuedGameSchema(GameSchema):
    lost_by = Nested(
        LosingMoveSchema, required=True, allow_none=True, metadata=about("The move that lost it, if proven.")
    )
