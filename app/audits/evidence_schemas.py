from marshmallow import Schema
from marshmallow.fields import Boolean, Integer, Nested, String
from marshmallow.validate import OneOf

from app.audits.player_age import AGES
from app.infrastructure.http.fields import about
from replay.proof.marks import MOST_COUNTED


class CoachsGameSchema(Schema):
    won = Boolean(required=True)
    moves = Integer(required=True, metadata=about("To the win, or to where it gave up."))


class FieldSchema(Schema):
    wins = Integer(required=True, metadata=about(f"How many were compared: {MOST_COUNTED} at most."))
    median_moves = Integer(required=True)
    fewest_moves = Integer(required=True)


class RankedWinSchema(Schema):
    par = Integer(required=True, metadata=about("The moves of the solver, which sees every card."))
    coach = Nested(
        CoachsGameSchema,
        required=True,
        allow_none=True,
        metadata=about("The deal played without peeking. Null until that is done: ask again."),
    )
    field = Nested(
        FieldSchema,
        required=True,
        allow_none=True,
        metadata=about("The round's other wins that stand, or a random sample of them. Null if it has none."),
    )
    player_age = String(
        required=True,
        validate=OneOf(AGES),
        metadata=about("How long its player had been around at the deal."),
    )
    earlier_looks = Integer(
        required=True,
        metadata=about(
            "The other attempts, practice too, that had seen most of the hidden cards and stopped unwon "
            f"before this one began. {MOST_COUNTED} means that many or more."
        ),
    )


class EvidenceSchema(Schema):
    moves = Integer(required=True)
    moves_taken_back = Integer(required=True, metadata=about("The moves that aren't on the final line."))
    cards_hidden = Integer(required=True, metadata=about("At the deal."))
    cards_peeked = Integer(
        required=True, metadata=about("The cards that a move taken back was the first to show.")
    )
    moves_after_close = Integer(required=True, metadata=about("Of a ranked game. They earn nothing."))
    ranked_win = Nested(
        RankedWinSchema,
        required=True,
        allow_none=True,
        metadata=about(
            "For a win in time that is stored here, after the close. A league's is for its members."
        ),
    )
