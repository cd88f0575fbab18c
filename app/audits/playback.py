"""All that a viewer needs to show an uploaded record, in one answer.

It comes from the record alone. Nothing is looked up or kept, so it can tell nothing that the file doesn't.
"""

from functools import cache
from typing import Any

from app.games import summaries
from app.infrastructure.times import rfc3339
from replay import Board, Game, InvalidEvent, Record, Unreadable, visible
from replay.history.folding import evolve
from replay.proof.hashing import check_chain


def playback_of(record: Record) -> dict[str, Any]:
    """Raises `Unreadable`, also for a record of which not even the deal is valid."""
    game, fault = _valid_part(record)
    if game is None:
        raise Unreadable(f"There is nothing to watch, as not even the deal is valid. {fault}")
    return {
        "game": _summary(record.game, game),
        "fault": fault and {"version": fault.version, "detail": fault.reason},
        **_boards(game),
    }


def _valid_part(record: Record) -> tuple[Game | None, InvalidEvent | None]:
    """The game up to the first event that breaks the chain or the rules, and what is wrong with that."""
    game, fault, chained = None, None, record.events
    try:
        check_chain(record.game, record.events)
    except InvalidEvent as broken:
        fault, chained = broken, record.events[: broken.version - 1]
    try:
        for event in chained:
            game = evolve(game, event)
    except InvalidEvent as illegal:
        fault = illegal
    return game, fault


def _summary(game_id: str, game: Game) -> dict[str, Any]:
    deal = game.deal
    try:
        dealt_at = rfc3339(deal.at)
    except OverflowError:
        raise Unreadable("The time of its deal is after the year 9999.") from None
    return {
        "id": game_id,
        "variant": deal.variant,
        "seed": deal.seed,
        "daily": deal.day,
        "round": deal.round and {name: deal.round[name] for name in ("league", "number", "closes_at")},
        "contest": None,
        "ranked": deal.ranked,
        "forked_from": deal.forked_from,
        "dealt_at": dealt_at,
        **summaries.progress(game),
    }


def _boards(game: Game) -> dict[str, Any]:
    """A move changes few piles, so each pile is given once, and a board as the numbers of its piles."""
    numbers: dict[tuple[Any, ...], int] = {}

    @cache  # a long game comes back to the same boards
    def numbered(board: Board) -> tuple[int, ...]:
        view = visible(board)
        piles = (view["stock"], view["waste"], view["reserve"], *view["foundations"], *view["tableau"])
        return tuple(numbers.setdefault((pile["size"], *pile["cards"]), len(numbers)) for pile in piles)

    boards = [numbered(game.as_of(version).board) for version in range(1, game.version + 1)]
    return {
        "base_rank": game.board.base_rank,
        "piles": [{"size": size, "cards": cards} for size, *cards in numbers],
        "boards": boards,
    }
