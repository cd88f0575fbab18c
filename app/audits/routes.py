from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Response, jsonify, request

from app.audits.commands import Audits
from app.audits.schemas import AuditSchema
from app.audits.uploaded_seals import audit_files
from app.games.game_cache import GameCache
from app.games.requests import LONG_READS
from app.games.schemas import RecordSchema
from app.infrastructure.http.blueprint import ANY_BODY, Blueprint
from app.infrastructure.http.limits import RateLimit
from app.infrastructure.http.parsing import json_body
from app.infrastructure.problems import invalid
from app.players.identity import Identity
from app.replays.caching import cacheable
from app.replays.commands import Replays
from app.rounds.seal_schemas import SealSchema
from replay import Unreadable
from replay.proof.files import files_from
from replay.proof.record import MAX_RECORD_BYTES

BYTES_AN_EVENT = 140
MAX_UPLOADED_VALUES = 1_500_000
"""Room for a seal of almost 150,000 results."""
UPLOAD = {"anyOf": [RecordSchema, SealSchema, {"type": "array", "items": {"type": "object"}}]}


def audit_routes(
    identity: Identity,
    audits: Audits,
    replays: Replays,
    cache: GameCache,
    contest_of: Callable[[str], object],
) -> Blueprint:
    api = Blueprint("audits", "Checking a game. Neither route needs a token.")

    @api.get("/replays/<slug>/audit")
    @api.response(200, AuditSchema)
    @api.refuses("wrong_player", "not_found", "embargoed")
    @api.limited(LONG_READS)
    def audit_replay(slug: str) -> Response:
        """Audit a shared game, as it is stored"""
        game_id = replays.follow(slug, identity.player_if_any).game
        audit = {**asdict(audits.audit_stored(game_id)), "contest": contest_of(game_id)}
        return cacheable(jsonify(audit), settled=False)  # an audit is of the rows as they are now

    @api.post("/audits")
    @api.doc(requestBody={"required": True, "content": {"application/json": {"schema": UPLOAD}}})
    @api.response(200, AuditSchema)
    @api.refuses(*ANY_BODY)
    @api.limited(RateLimit("uploads", by_address="120/minute"))
    def audit_upload() -> dict[str, Any]:
        """Audit a record, or a seal

        From this server or any other, up to 32 MiB. Nothing is stored. A list of files is checked together:
        a record and its seal, or seals and pages of their chain.
        """
        try:
            with cache.turn_for((request.content_length or MAX_RECORD_BYTES) // BYTES_AN_EVENT):
                body = json_body(MAX_RECORD_BYTES, MAX_UPLOADED_VALUES)
                files = files_from(body if isinstance(body, list) else [body])
                audit = audit_files(audits, files)
            contest = contest_of(files.record.game) if files.record and audit.trusted else None
            return {**asdict(audit), "contest": contest}
        except Unreadable as error:
            raise invalid("record", str(error)) from None

    return api
