from flask import Response, jsonify

from app.games.requests import CHANGING, ChangeSchema
from app.games.views import GameViews
from app.hints import schemas
from app.hints.commands import Hints
from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.limits import RateLimit
from app.players.identity import Identity

SEARCHES = RateLimit("hints", by_address="6000/minute", by_player="600/minute")


def hint_routes(identity: Identity, hints: Hints, views: GameViews) -> Blueprint:
    api = Blueprint("hints", "The solver's help. It sees every card, and using it makes a game `assisted`.")

    @api.post("/games/<game_id>/hint")
    @api.body(ChangeSchema)
    @api.response(200, schemas.HintSchema)
    @api.refuses(*CHANGING, "embargoed")
    @api.limited(SEARCHES)
    def hint(game_id: str, expected_version: int) -> Response:
        """Get the next move of a line that wins"""
        verdict, move, after = hints.hint(identity.player(), game_id, expected_version)
        return jsonify(verdict=verdict, move=move, game=views.game(after))

    @api.post("/games/<game_id>/rescue")
    @api.body(ChangeSchema)
    @api.response(200, schemas.RescuedGameSchema)
    @api.refuses(*CHANGING, "no_rescue", "embargoed")
    @api.limited(SEARCHES)
    def rescue(game_id: str, expected_version: int) -> Response:
        """Go back to the last position of the line that is proven winnable"""
        lost_by, after = hints.rescue(identity.player(), game_id, expected_version)
        return jsonify(
            **views.game(after), lost_by=lost_by and {"version": lost_by.version, "move": lost_by.move}
        )

    return api
