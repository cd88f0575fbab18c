from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from flask import Response, jsonify, request

from app.audits.commands import Audits
from app.audits.playback import playback_of
from app.audits.schemas import AuditSchema, OutcomesSchema, PlaybackSchema, RecordsSchema
from app.audits.uploads import Uploads
from app.games.requests import LONG_READS
from app.games.schemas import ReceiptSchema, RecordSchema
from app.infrastructure.http.blueprint import ANY_BODY, Blueprint
from app.infrastructure.http.caching import cacheable
from app.infrastructure.http.limits import RateLimit, limited
from app.infrastructure.http.parsing import json_body, loaded
from app.infrastructure.long_work import EVENTS_PER_QUERY, LongWork
from app.infrastructure.problems import invalid
from app.players.identity import Identity
from app.replays.commands import Replays
from app.seals.schemas import SealSchema
from replay import Unreadable
from replay.proof.files import files_from
from replay.proof.record import MAX_RECORD_BYTES, read_record, record_from

UPLOADS = RateLimit("uploads", by_address="120/minute")
JSON_BYTES_PER_EVENT = 140
MAX_UPLOADED_VALUES = 1_100_000
"""Room for a seal of 100,000 results."""
UPLOAD = {"anyOf": [RecordSchema, SealSchema, ReceiptSchema, {"type": "array", "items": {"type": "object"}}]}


def audit_routes(
    identity: Identity,
    audits: Audits,
    uploads: Uploads,
    replays: Replays,
    long_work: LongWork,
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
        """Audit a record, a receipt or a seal

        From this server or any other, up to 32 MiB. Nothing is stored. A list of files is checked together:
        a record with its seal or its receipt, or seals and pages of their chain.
        """
        with _uploaded(long_work) as body:
            files = files_from(body if isinstance(body, list) else [body])
            audit = uploads.audit(files)
        contest = contest_of(files.record.game) if files.record and audit.trusted else None
        return {**asdict(audit), "contest": contest}

    @api.post("/verdicts")
    @api.doc(requestBody={"required": True, "content": {"application/json": {"schema": RecordsSchema}}})
    @api.response(200, OutcomesSchema)
    @api.refuses(*ANY_BODY)
    @limited(UPLOADS)
    def judge_records() -> dict[str, Any]:
        """Get the verdicts on many records

        Each gets the verdict that `POST /audits` gives it alone. They may be up to 32 MiB in all.
        """
        with _uploaded(long_work) as body:
            records = loaded(RecordsSchema(), body)["records"]
        long_work.charge(len(records) * EVENTS_PER_QUERY)
        return {"outcomes": [outcome_of(text) for text in records]}

    def outcome_of(text: str) -> dict[str, Any]:
        try:
            return {"verdict": uploads.audit_briefly(read_record(text)).verdict, "error": None}
        except Unreadable as error:
            return {"verdict": None, "error": str(error)}

    @api.post("/playbacks")
    @api.doc(requestBody={"required": True, "content": {"application/json": {"schema": RecordSchema}}})
    @api.response(200, PlaybackSchema)
    @api.refuses(*ANY_BODY)
    @limited(UPLOADS)
    def play_back_record() -> Response:
        """Get every board of a record, as far as it is valid

        From this server or any other, up to 32 MiB. Nothing is stored, and nothing is looked up.
        """
        with _uploaded(long_work) as body:
            return jsonify(playback_of(record_from(body)))

    return api


@contextmanager
def _uploaded(long_work: LongWork) -> Iterator[Any]:
    """The request's body, parsed. In the block, `Unreadable` becomes a refusal."""
    long_work.charge(
        min(request.content_length or MAX_RECORD_BYTES, MAX_RECORD_BYTES) // JSON_BYTES_PER_EVENT
    )
    try:
        yield json_body(MAX_RECORD_BYTES, MAX_UPLOADED_VALUES)
    except Unreadable as error:
        raise invalid("record", str(error)) from None
