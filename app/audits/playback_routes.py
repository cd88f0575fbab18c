"""The route by which a record is watched without being stored."""

from flask import Response, jsonify
from marshmallow import Schema
from marshmallow.fields import Integer, List, Nested, String

from app.audits.playback import playback_of
from app.audits.uploads import UPLOADS, uploaded
from app.games.schemas import PileSchema, RecordSchema, SummarySchema
from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.http.blueprint import ANY_BODY, Blueprint
from app.infrastructure.http.fields import about
from app.infrastructure.http.limits import limited
from replay.proof.record import record_from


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


def add_playback_routes(api: Blueprint, costly: CostlyWork) -> None:
    @api.post("/playbacks")
    @api.doc(requestBody={"required": True, "content": {"application/json": {"schema": RecordSchema}}})
    @api.response(200, PlaybackSchema)
    @api.refuses(*ANY_BODY)
    @limited(UPLOADS)
    def play_back_record() -> Response:
        """Get every board of a record, as far as it is valid

        From this server or any other, up to 32 MiB. Nothing is stored, and nothing is looked up.
        """
        with uploaded(costly) as body:
            return jsonify(playback_of(record_from(body)))
