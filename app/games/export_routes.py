"""The route by which a player downloads all of their games."""

from flask import Response, request

from app.games import summaries
from app.games.embargo import Embargo, close_of_summary
from app.games.export import MEDIA_TYPE, export_text
from app.games.schemas import RecordSchema
from app.games.views import GameViews
from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.limits import RateLimit, limited
from app.players.identity import Identity

EXPORTS = RateLimit("downloads of all games", by_address="120/hour", by_player="20/hour")
SENT, WITHHELD = "Canfield-Records", "Canfield-Withheld"
COUNTS = {
    SENT: {"description": "How many lines a whole download has.", "schema": {"type": "integer"}},
    WITHHELD: {"description": "How many games were left out.", "schema": {"type": "integer"}},
}
AS_TEXT = "text/plain"
"""For generated clients, which don't know JSON Lines."""


def add_export_routes(api: Blueprint, identity: Identity, views: GameViews, costly: CostlyWork) -> None:
    database, clock = views.database, views.embargo.clock

    @api.get("/players/me/records")
    @api.response(200, RecordSchema, content_type=MEDIA_TYPE, headers=COUNTS)
    @api.doc(responses={200: {"content": {AS_TEXT: {"schema": {"type": "string"}}}}})
    @api.refuses("unauthenticated")
    @limited(EXPORTS)
    def export_records() -> Response:
        """Download the records of all your games

        JSON Lines: a record a line, newest first. A game is left out while its deal is secret.
        """
        player, asked_at = identity.player(), clock()
        withheld = Embargo(lambda: asked_at).holds  # so that the counts stay true over a close
        counts = {SENT: 0, WITHHELD: 0}
        with database.reading() as connection:
            for group in summaries.counts_by_close(connection, player):
                counts[WITHHELD if withheld(close_of_summary(group)) else SENT] += group.games
        media_type = request.accept_mimetypes.best_match([MEDIA_TYPE, AS_TEXT], MEDIA_TYPE)
        pieces = costly.paced(export_text(database, player, withheld))
        response = Response(pieces, mimetype=media_type)
        response.headers.update({name: str(count) for name, count in counts.items()})
        response.headers.set("Content-Disposition", "attachment", filename="canfield-games.jsonl")
        return response
