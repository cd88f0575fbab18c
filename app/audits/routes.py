from flask import Response, jsonify, request

from app.api.blueprint import ANY_BODY, Blueprint
from app.api.context import service
from app.api.parsing import json_body
from app.audits import auditing
from app.audits.schemas import AuditSchema
from app.games.schemas import RecordSchema
from app.players.identity import optional_player
from app.problems import invalid
from app.replays.caching import cacheable
from app.replays.sharing import follow_link
from replay import Audit, Unreadable
from replay.proof.record import MAX_RECORD_BYTES, record_from

blueprint = Blueprint("audits", "Checking a game. Neither route needs a token.")

BYTES_AN_EVENT = 140


@blueprint.get("/replays/<slug>/audit")
@blueprint.response(200, AuditSchema)
@blueprint.refuses("not_found", "embargoed")
def audit_replay(slug: str) -> Response:
    """Audit a shared game, as it is stored"""
    link = follow_link(service(), slug, optional_player)
    with service().folds.turn_to_read(link.game):
        audit = auditing.audit_game(service(), link.game)
    return cacheable(jsonify(audit), link._replace(settled=False))  # an audit is of the rows as they are now


@blueprint.post("/audits")
@blueprint.doc(requestBody={"required": True, "content": {"application/json": {"schema": RecordSchema}}})
@blueprint.response(200, AuditSchema)
@blueprint.refuses(*ANY_BODY)
def audit_record() -> Audit:
    """Audit a record

    From this server or any other, up to 32 MiB. Nothing is stored.
    """
    try:
        with service().folds.turn_for((request.content_length or MAX_RECORD_BYTES) // BYTES_AN_EVENT):
            return auditing.audit_upload(service(), record_from(json_body(MAX_RECORD_BYTES)))
    except Unreadable as error:
        raise invalid("record", str(error)) from None
