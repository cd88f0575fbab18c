from marshmallow import Schema
from marshmallow.fields import Boolean, Integer, List, Nested, String

from app.infrastructure.http.fields import about, choice
from app.infrastructure.http.paging import PageQuery
from app.players.schemas import PlayerSchema
from app.rounds.leaderboard import ORDERS


class LeaderboardQuery(PageQuery):
    by = choice(
        ORDERS,
        load_default="moves",
        metadata=about("Then by the other, then by who won first.", title="LeaderboardOrder"),
    )
    clean = Boolean(load_default=False, metadata=about("Only the wins with no rewind."))


class EntrySchema(Schema):
    rank = Integer(required=True)
    player = Nested(PlayerSchema, required=True)
    moves = Integer(required=True)
    elapsed_ms = Integer(required=True)
    rewinds = Integer(required=True)
    replay = String(required=True, metadata=about("A slug that can't be revoked."))


class LeaderboardSchema(Schema):
    items = List(Nested(EntrySchema), required=True)
    next = String(required=True, allow_none=True)
    you = Nested(EntrySchema, required=True, allow_none=True)
