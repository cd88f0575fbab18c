"""A round's results, worked out from events alone: no row of a projection can be sealed, right or wrong."""

import logging
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, func, select

from app.games.game_cache import GAME
from app.games.receipts import RECEIPT
from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from app.rounds.round import Round
from replay import VARIANTS
from replay.proof.seal import Result, batches, result_of

GAMES_AT_ONCE = 100

log = logging.getLogger(__name__)


def results_after(database: Database, round_: Round, games: Sequence[str], after: str) -> Iterator[Result]:
    """The places of those `games` whose id is greater than `after`. Both are in order of id."""
    read = _attempts if round_.terms.league else _wins
    for some in batches(games[bisect_right(games, after) :], GAMES_AT_ONCE):
        with database.reading() as connection:
            found = sorted(read(connection, round_, some))
        yield from found


def _attempts(connection: Connection, _: Round, games: Sequence[str]) -> Iterator[Result]:
    """A league's round has every attempt, and only a fold can tell its cards home."""
    for game_id in games:
        try:
            stored = events.read(connection, game_id)
            game = GAME.empty(game_id).after(stored).state
        except Damaged as damage:
            log.error("%s It is left out of its round's seal.", damage.detail)
            continue
        if result := game and result_of(game_id, game, stored):
            yield result


def _wins(connection: Connection, round_: Round, games: Sequence[str]) -> Iterator[Result]:
    """A day has too many to fold. A game with a receipt and no resignation is won, and SQL can count."""
    event = events.events.c
    signed = events.firsts(connection, event.stream.in_([RECEIPT.prefix + game_id for game_id in games]))
    receipts = {name.removeprefix(RECEIPT.prefix): first.data for name, first in signed}
    counts = (
        func.count().filter(event.type == kind).label(kind) for kind in ("moved", "rewound", "resigned")
    )
    times = (func.min(event.at).label("dealt_at"), func.max(event.at).label("ended_at"))
    query = select(event.stream, func.max(event.version).label("version"), *counts, *times)
    ended = connection.execute(query.where(event.stream.in_(receipts)).group_by(event.stream)).all()
    hashes = events.hashes_at(connection, [(game.stream, game.version) for game in ended])
    for game in ended:
        if hashes[game.stream] != receipts[game.stream].get("hash"):
            log.error(
                "Game %s doesn't end as its receipt says. It is left out of its round's seal.", game.stream
            )
        elif not game.resigned and game.ended_at < round_.terms.closes_at:
            yield Result(
                game=game.stream,
                version=game.version,
                hash=hashes[game.stream],
                dealt_at=game.dealt_at,
                won=True,
                home=VARIANTS[round_.variant].cards,
                moves=game.moved,
                rewinds=game.rewound,
                elapsed_ms=game.ended_at - game.dealt_at,
            )
