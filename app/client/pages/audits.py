"""The audit of a shared game, and of a record file."""

from flask import Blueprint, render_template

from app.api.context import service
from app.daily import leaderboard
from app.replays.links import require_game_id
from replay.proof.record import MAX_RECORD_BYTES

blueprint = Blueprint("audits", __name__)


@blueprint.get("/r/<slug>/audit")
def audit_of_replay(slug: str) -> str:
    """The embargo is left to the API: a link from another site brings even the game's player no cookie."""
    slug = slug.strip().lower()
    with service().database.reading() as connection:
        entry = leaderboard.find(connection, require_game_id(connection, slug))
    return render_template("audit/replay.html", slug=slug, entry=entry)


@blueprint.get("/audit")
def audit_of_file() -> str:
    return render_template("audit/file.html", largest=MAX_RECORD_BYTES)
