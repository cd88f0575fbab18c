"""A player's figures by variant, from the game summaries. Forks and untouched deals count for nothing."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, or_, select

from app.games.summaries import games
from replay import VARIANTS


def statistics(connection: Connection, player: str) -> dict[str, dict[str, int | None]]:
    query = select(games).where(
        games.c.player == player,
        games.c.forked_game.is_(None),
        or_(games.c.moves > 0, games.c.status != "playing"),
    )
    counted = connection.execute(query).all()
    return {variant: _figures([game for game in counted if game.variant == variant]) for variant in VARIANTS}


def _figures(played: Sequence[Row[Any]]) -> dict[str, int | None]:
    won = [game for game in played if game.status == "won"]
    unassisted = [game for game in won if not game.assisted]
    last_loss = max(_losses(played), default=-1)
    return {
        "played": len(played),
        "won": len(won),
        "streak": sum(_ended_at(game) > last_loss for game in won),
        "best_moves": min((game.moves for game in unassisted), default=None),
        "best_time_ms": min((game.elapsed_ms for game in unassisted), default=None),
        "best_played_ms": min((game.played_ms for game in unassisted if not game.ranked), default=None),
    }


def _losses(played: Sequence[Row[Any]]) -> list[int]:
    """When each game was resigned, or was dealt if it has been left unfinished behind a later one."""
    latest_deal = max((game.dealt_at for game in played), default=0)
    left = [game.dealt_at for game in played if game.status == "playing" and game.dealt_at < latest_deal]
    return [*left, *(_ended_at(game) for game in played if game.status == "resigned")]


def _ended_at(game: Row[Any]) -> int:
    return int(game.dealt_at + game.elapsed_ms)
