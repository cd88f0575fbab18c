from typing import get_args

from marshmallow import Schema
from marshmallow.fields import Boolean, Integer, List, Nested, String
from marshmallow.validate import Length

from app.audits.evidence_schemas import EvidenceSchema
from app.games.schemas import STATUSES, ContestMarkSchema, PileSchema, SummarySchema
from app.infrastructure.http.fields import about, one_of
from replay.proof.findings import Code

MOST_RECORDS = 100


class SignalSchema(Schema):
    name = String(required=True)
    detail = String(required=True)


class CheckSchema(Schema):
    name = String(required=True)
    ok = Boolean(required=True)
    detail = String(required=True)
    by_unknown_key = Boolean(
        required=True, dump_default=False, metadata=about("It passes on a signature that isn't trusted.")
    )


class AuditVerdictSchema(Schema):
    code = one_of(
        "VerdictCode", get_args(Code), "Only `verified` and `late` say that a trusted key vouches for it."
    )
    title = String(required=True)
    text = String(required=True)


class AuditSchema(Schema):
    verdict = Nested(AuditVerdictSchema, required=True, metadata=about("What the checks come to."))
    valid = Boolean(required=True, metadata=about("Whether every check passed."))
    status = one_of("GameStatus", STATUSES, "After the events that keep to the rules.", allow_none=True)
    key = String(required=True, allow_none=True, metadata=about("The signer's."))
    contest = Nested(ContestMarkSchema, allow_none=True, metadata=about("Of its win, on this server."))
    trusted = Boolean(required=True, metadata=about("Whether that key is this server's."))
    checks = List(Nested(CheckSchema), required=True, metadata=about("Proof."))
    signals = List(Nested(SignalSchema), required=True, metadata=about("Grounds to look, never proof."))
    marks = List(
        Nested(SignalSchema), required=True, metadata=about("What makes the game worth a closer look.")
    )
    evidence = Nested(
        EvidenceSchema,
        allow_none=True,
        metadata=about(
            "Facts, with no verdict. Null if not even the deal is sound. An older contest's has none."
        ),
    )


class RecordsSchema(Schema):
    records = List(
        String(),
        required=True,
        validate=Length(1, MOST_RECORDS),
        metadata=about("The text of each, such as a line of an export."),
    )


class OutcomeSchema(Schema):
    verdict = Nested(
        AuditVerdictSchema, required=True, allow_none=True, metadata=about("Null if it is unreadable.")
    )
    error = String(required=True, allow_none=True, metadata=about("Why it is unreadable."))


class OutcomesSchema(Schema):
    outcomes = List(Nested(OutcomeSchema), required=True, metadata=about("One for each record, in order."))


class FaultSchema(Schema):
    version = Integer(required=True)
    detail = String(required=True)


class PlaybackSchema(Schema):
    game = Nested(SummarySchema, required=True, metadata=about("After the last valid event."))
    fault = Nested(
        FaultSchema,
        required=True,
        allow_none=True,
        metadata=about("The first event that breaks the chain or the rules. The receipt isn't checked."),
    )
    base_rank = String(required=True)
    piles = List(Nested(PileSchema), required=True, metadata=about("Every pile that any board has, once."))
    boards = List(
        List(Integer()),
        required=True,
        metadata=about(
            "One for each version from 1, as indexes into `piles`: the stock, the waste, the reserve, each "
            "foundation, and each tableau pile."
        ),
    )
