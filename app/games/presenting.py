"""Games as the API shows them. The busiest answers are built by hand, and tests hold them to the schemas."""

from typing import Any

from flask import Response
from sqlalchemy import Row

from app.api.paging import Page, page
from app.daily import embargo
from app.games import receipts
from app.games.folds import Folded
from app.games.playing import as_of
from app.service import Service
from app.store import events
from app.times import rfc3339
from replay import visible, write_record
from replay.finish import can_finish
from replay.history.events import DEALT
from replay.safe import safe_moves


def game_view(service: Service, folded: Folded, at: int | None = None) -> dict[str, Any]:
    game, deal, receipt = as_of(folded, at), folded.game.deal, None
    if game.over:
        with service.database.reading() as connection:
            receipt = receipts.find(connection, folded.id)
    return {
        "id": folded.id,
        "variant": deal.variant,
        "seed": None if embargo.holds(service, deal.day) else deal.seed,
        "daily": deal.day,
        "ranked": deal.ranked,
        "forked_from": deal.forked_from,
        "dealt_at": rfc3339(deal.at),
        "status": game.status,
        "version": game.version,
        "position": game.position.version,
        "line_length": game.position.depth,
        "moves": game.moves,
        "rewinds": game.rewinds,
        "assisted": game.assisted,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
        "can_finish": not game.over and can_finish(game.board),
        "elapsed_ms": game.elapsed_ms,
        "receipt": receipt and receipt._asdict(),
        "legal_moves": game.legal_moves,
        "safe_moves": [] if game.over else safe_moves(game.board),
        "board": visible(game.board),
    }


def summary_view(service: Service, row: Row[Any]) -> dict[str, Any]:
    forked_from = row.forked_game and {"game": row.forked_game, "version": row.forked_version}
    seed = None if embargo.holds(service, row.daily) else row.seed
    return {**row._mapping, "seed": seed, "forked_from": forked_from}


def events_page(service: Service, folded: Folded, limit: int, after: int) -> Page:
    last = folded.game.version
    with service.database.reading() as connection:
        stored = events.read(connection, folded.id, min(after, last) + 1, min(after + limit + 1, last))
    if stored and stored[0].type == DEALT and embargo.holds(service, folded.game.deal.day):
        stored[0] = stored[0]._replace(data={**stored[0].data, "seed": None})
    return page([event._asdict() for event in stored], limit, lambda event: event["version"])


def frames_page(service: Service, folded: Folded, limit: int, after: int) -> Page:
    frames = events_page(service, folded, limit, after)
    for frame in frames["items"]:
        position = folded.game.as_of(frame["version"]).position
        frame.update(position=position.version, board=visible(position.board))
    return frames


def record_file(service: Service, game_id: str, day: str | None) -> Response:
    """The rows as they are, damaged or not: a record is evidence."""
    embargo.refuse(service, day, "The record")
    with service.folds.turn_to_read(game_id), service.database.snapshot() as connection:
        text = write_record(receipts.stored_record(connection, game_id))
    response = Response(text, mimetype="application/json")
    response.headers.set("Content-Disposition", "attachment", filename=f"canfield-{game_id}.json")
    return response
