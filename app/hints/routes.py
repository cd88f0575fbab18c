from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any

from flask import Response, jsonify

from app.games.commands import Games
from app.games.requests import CHANGING, READING
from app.games.stream import StoredGame
from app.games.views import GameViews
from app.hints import schemas
from app.hints.commands import Hints
from app.hints.reviews import Reviews
from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.fields import EmptySchema
from app.infrastructure.http.limits import RateLimit, limited
from app.players.identity import Identity
from replay.rules.notation import DRAW

SEARCHES = RateLimit("hints", by_address="6000/minute", by_player="600/minute")


def hint_routes(identity: Identity, hints: Hints, views: GameViews) -> Blueprint:
    api = Blueprint("hints", "Help from the coach and the solver. Any of it makes a game `assisted`.")

    @api.post("/games/<game_id>/hint")
    @api.body(schemas.AskHintSchema)
    @api.response(200, schemas.HintSchema)
    @api.refuses(*CHANGING, "embargoed")
    @limited(SEARCHES)
    def request_hint(game_id: str, expected_version: int, peek: bool) -> Response:
        """Get a move, and the reason for it

        The solver sees every card, and its moves win. The coach knows only what the player could.
        """
        verdict, moves, reason, deal_lost, after = hints.hint(
            identity.player(), game_id, expected_version, peek=peek
        )
        move = moves[0] if moves else None
        draws = len(list(takewhile(DRAW.__eq__, moves)))
        return jsonify(
            verdict=verdict,
            move=move,
            draws=draws,
            reason=str(reason),
            deal_lost=deal_lost,
            game=views.game(after),
        )

    @api.post("/games/<game_id>/rescue")
    @api.body(schemas.AskRescueSchema)
    @api.response(200, schemas.RescuedGameSchema)
    @api.refuses(*CHANGING, "no_rescue", "embargoed")
    @limited(SEARCHES)
    def rescue_game(game_id: str, expected_version: int, always: bool) -> Response:
        """Go back to the last position of the line that is proven winnable"""
        outcome, lost_by, after = hints.rescue(identity.player(), game_id, expected_version, always=always)
        losing_move = lost_by and {"version": lost_by.version, "move": lost_by.move}
        return jsonify(**views.game(after), outcome=outcome, lost_by=losing_move)

    return api


def review_routes(
    identity: Identity, reviews: Reviews, games: Games, shared_game: Callable[[str], StoredGame]
) -> Blueprint:
    """`shared_game` gives a slug's game."""
    api = Blueprint("reviews", "What the solver makes of an ended game. A review never changes the game.")

    @api.post("/games/<game_id>/review")
    @api.body(EmptySchema)
    @api.response(200, schemas.ReviewSchema)
    @api.refuses(*READING, "forbidden", "embargoed", "game_in_play")
    @limited(SEARCHES)
    def review_game(game_id: str) -> Mapping[str, Any]:
        """Review an ended game

        It takes some seconds the first time, and is kept.
        """
        return reviews.review(games.own(identity.player(), game_id))

    @api.get("/games/<game_id>/review")
    @api.response(200, schemas.ReviewSchema)
    @api.refuses(*READING, "embargoed")
    def get_review(game_id: str) -> Mapping[str, Any]:
        """Get a game's review"""
        return reviews.kept(games.own(identity.player(), game_id))

    @api.get("/replays/<slug>/review")
    @api.response(200, schemas.ReviewSchema)
    @api.refuses("wrong_player", "not_found", "embargoed")
    def get_replay_review(slug: str) -> Mapping[str, Any]:
        """Get a shared game's review"""
        return reviews.kept(shared_game(slug))

    return api
