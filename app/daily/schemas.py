from marshmallow import Schema
from marshmallow.fields import Boolean, Integer, List, Nested, String

from app.daily.deals import clean_date
from app.games.schemas import ContestMarkSchema, SummarySchema
from app.infrastructure.http.fields import Cleaned, Time, about, choice, one_of
from app.infrastructure.http.paging import PageQuery
from app.players.schemas import PlayerSchema
from app.rounds.leaderboard import ORDERS
from replay import VARIANTS


class CalendarQuery(PageQuery):
    after = Cleaned(clean_date, load_default=None, metadata=about("Days before this date.", format="date"))


class DailyDealSchema(Schema):
    variant = one_of("VariantId", VARIANTS)
    date = String(required=True, metadata={"format": "date"})
    closes_at = Time(required=True)
    commitment = String(required=True, metadata=about("SHA-256 of `{variant}:{date}:{seed}`, in hex."))
    par = Integer(required=True, metadata=about("The length of the solver's line."))
    seed = String(required=True, allow_none=True, metadata=about("Null until `closes_at`."))


class DaySchema(DailyDealSchema):
    game = Nested(SummarySchema, required=True, allow_none=True, metadata=about("Your ranked game."))
    practice = Nested(
        SummarySchema, required=True, allow_none=True, metadata=about("Your latest other game.")
    )
    best_practice = Nested(
        SummarySchema, required=True, allow_none=True, metadata=about("Won in fewest moves.")
    )
    replay = String(required=True, allow_none=True, metadata=about("Its slug, if it won in time."))
    void = Boolean(required=True, metadata=about("Whether a moderator has ruled that win void."))


class StreakSchema(Schema):
    current = Integer(required=True)
    best = Integer(required=True)


class CalendarSchema(Schema):
    items = List(Nested(DaySchema), required=True)
    next = String(required=True, allow_none=True)
    streak = Nested(StreakSchema, required=True, allow_none=True, metadata=about("Your days won in a row."))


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
    contest = Nested(ContestMarkSchema, required=True, allow_none=True, metadata=about("Of its win."))


class LeaderboardSchema(Schema):
    items = List(Nested(EntrySchema), required=True)
    next = String(required=True, allow_none=True)
    you = Nested(EntrySchema, required=True, allow_none=True)
