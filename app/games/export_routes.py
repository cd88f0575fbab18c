"""The route by which a player downloads all of their games."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import chain
from threading import Semaphore

from flask import Response, request, stream_with_context

from app.games import summaries
from app.games.embargo import Embargo, close_of_summary
from app.games.export import MEDIA_TYPE, export_text
from app.games.game_cache import GameCache
from app.games.schemas import RecordSchema
from app.games.views import GameViews
from app.infrastructure.costly_work import MANY_EVENTS
from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.limits import RateLimit
from app.infrastructure.problems import Problem
from app.players.identity import Identity

EXPORTS = RateLimit("downloads of all games", by_address="120/hour", by_player="20/hour")
SENT, WITHHELD = "Canfield-Records", "Canfield-Withheld"
COUNTS = {
    SENT: {"description": "How many lines a whole download has.", "schema": {"type": "integer"}},
    WITHHELD: {"description": "How many games were left out.", "schema": {"type": "integer"}},
}
AS_TEXT = "text/plain"
"""For generated clients, which don't know JSON Lines."""
COSTLY = MANY_EVENTS + 1
BYTES_A_TURN = 2**18
RETRY_SECONDS = 0.2

_may_wait = Semaphore(2)


def add_export_routes(api: Blueprint, identity: Identity, views: GameViews) -> None:
    database, clock = views.database, views.embargo.clock

    @api.get("/players/me/records")
    @api.response(200, RecordSchema, content_type=MEDIA_TYPE, headers=COUNTS)
    @api.doc(responses={200: {"content": {AS_TEXT: {"schema": {"type": "string"}}}}})
    @api.refuses("unauthenticated")
    @api.limited(EXPORTS)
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
        text = export_text(database, player, withheld)
        first = _more_of(text, views.cache.turn_for(COSTLY))  # now, so that `busy` can still be the answer
        pieces = chain([first], iter(lambda: _more_of(text, _awaited_turn(views.cache)), ""))
        response = Response(stream_with_context(pieces), mimetype=media_type)
        response.headers.update({name: str(count) for name, count in counts.items()})
        response.headers.set("Content-Disposition", "attachment", filename="canfield-games.jsonl")
        return response


def _more_of(text: Iterator[str], turn: AbstractContextManager[None]) -> str:
    """As much as one turn at costly work makes, or "" at the end. It is sent after the turn."""
    taken = ""
    with turn:
        while len(taken) < BYTES_A_TURN and (piece := next(text, "")):
            taken += piece
    return taken


@contextmanager
def _awaited_turn(cache: GameCache) -> Iterator[None]:
    """Asks again while the server is busy. Only two may, as each holds a thread: a third is broken off."""
    with ExitStack() as held:
        while True:
            try:
                held.enter_context(cache.turn_for(COSTLY))
                break
            except Problem:
                if not _may_wait.acquire(blocking=False):
                    raise
            time.sleep(RETRY_SECONDS)
            _may_wait.release()
        yield
