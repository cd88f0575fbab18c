from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Response, jsonify

from app.audits.commands import Audits
from app.audits.playback_routes import add_playback_routes
from app.audits.schemas import AuditSchema
from app.audits.uploaded_seals import audit_files
from app.audits.uploads import UPLOADS, uploaded
from app.games.requests import LONG_READS
from app.games.schemas import RecordSchema
from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.http.blueprint import ANY_BODY, Blueprint
from app.infrastructure.http.limits import limited
from app.players.identity import Identity
from app.replays.caching import cacheable
from app.replays.commands import Replays
from app.rounds.seal_schemas import SealSchema
from replay.proof.files import files_from

UPLOAD = {"anyOf": [RecordSchema, SealSchema, {"type": "array", "items": {"type": "object"}}]}


def audit_routes(
    identity: Identity,
    audits: Audits,
    replays: Replays,
    costly: CostlyWork,
    contest_of: Callable[[str], object],
) -> Blueprint:
    api = Blueprint("audits", "Checking a game, and watching a record. No route needs a token.")

    @api.get("/replays/<slug>/audit")
    @api.response(200, AuditSchema)
    @api.refuses("wrong_player", "not_found", "embargoed")
    @limited(LONG_READS)
    def audit_replay(slug: str) -> Response:
        """Audit a shared game, as it is stored"""
        game_id = replays.follow(slug, identity.player_if_any).game
        audit = {**asdict(audits.audit_stored(game_id)), "contest": contest_of(game_id)}
        return cacheable(jsonify(audit), settled=False)  # an audit is of the rows as they are now

    @api.post("/audits")
    @api.doc(requestBody={"required": True, "content": {"application/json": {"schema": UPLOAD}}})
    @api.response(200, AuditSchema)
    @api.refuses(*ANY_BODY)
    @limited(UPLOADS)
    def audit_upload() -> dict[str, Any]:
        """Audit a record, or a seal

        From this server or any other, up to 32 MiB. Nothing is stored. A list of files is checked together:
        a record and its seal, or seals and pages of their chain.
        """
        with uploaded(costly) as body:
            files = files_from(body if isinstance(body, list) else [body])
            audit = audit_files(audits, files)
        contest = contest_of(files.record.game) if files.record and audit.trusted else None
        return {**asdict(audit), "contest": contest}

    add_playback_routes(api, costly)
    return api
