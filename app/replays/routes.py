from functools import partial

from flask import Response, jsonify
from marshmallow.fields import Nested

from app.games import requests, schemas
from app.games.commands import Backdating, Games
from app.games.requests import LONG_READS, NEW_GAMES, READING
from app.games.views import GameViews
from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.caching import cacheable
from app.infrastructure.http.idempotency import Intents
from app.infrastructure.http.limits import limited
from app.players.identity import Identity
from app.players.schemas import PlayerSchema
from app.replays.commands import Replays
from app.replays.sharing_routes import add_sharing_routes

WATCHING = ("wrong_player", "not_found", "embargoed")


class ReplaySchema(schemas.GameSchema):
    player = Nested(PlayerSchema, required=True)


def replay_routes(
    identity: Identity, intents: Intents, replays: Replays, games: Games, views: GameViews
) -> Blueprint:
    api = Blueprint("replays", "Shared games. Reading one needs no token.")
    follow = partial(replays.follow, viewer=identity.player_if_any)

    add_sharing_routes(api, identity, intents, replays)

    @api.get("/replays/<slug>")
    @api.query(requests.AtQuery)
    @api.response(200, ReplaySchema)
    @api.refuses(*WATCHING)
    def get_replay(slug: str, at: int | None) -> Response:
        """Get a shared game, as it is or as it was"""
        link = follow(slug)
        return jsonify(**views.game(replays.game(link), at), player=replays.player(link))

    @api.get("/replays/<slug>/events")
    @api.query(requests.HistoryQuery)
    @api.response(200, schemas.EventPage)
    @api.refuses(*WATCHING)
    def list_replay_events(slug: str, limit: int, after: int) -> Response:
        """List a shared game's events"""
        link = follow(slug)
        events = views.events_page(replays.game(link), limit, after)
        return cacheable(jsonify(events), settled=replays.is_settled(link))

    @api.get("/replays/<slug>/frames")
    @api.query(requests.HistoryQuery)
    @api.response(200, schemas.FramePage)
    @api.refuses(*WATCHING)
    def list_replay_frames(slug: str, limit: int, after: int) -> Response:
        """List a shared game's events, each with the board after it"""
        link = follow(slug)
        frames = views.frames_page(replays.game(link), limit, after)
        return cacheable(jsonify(frames), settled=replays.is_settled(link))

    @api.get("/replays/<slug>/record")
    @api.response(200, schemas.RecordSchema)
    @api.refuses(*WATCHING)
    @limited(LONG_READS)
    def get_replay_record(slug: str) -> Response:
        """Download a shared game's record"""
        link = follow(slug)
        return cacheable(views.record_file(link.game, link.close), settled=replays.is_settled(link))

    @api.post("/replays/<slug>/fork")
    @api.body(requests.ForkSchema)
    @api.response(201, schemas.GameSchema)
    @api.refuses(*READING, "forbidden", "embargoed", "game_over")
    @limited(NEW_GAMES)
    @api.idempotent()
    def fork_replay(slug: str, at: int | None, key: str | None, ago_ms: int) -> tuple[Response, int]:
        """Play on from any version of a shared game, as a game of your own"""
        holder, source = identity.holder(), replays.game(follow(slug))
        fork_id, when = intents.id_for(holder.player, key), Backdating([ago_ms], holder.created_at)
        return jsonify(views.game(games.fork(fork_id, holder.player, source, at, when))), 201

    return api
