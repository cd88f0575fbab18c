"""A player's figures by variant, from the game summaries. A fork counts for nothing."""

from dataclasses import dataclass

from sqlalchemy import Connection, or_, select

from app.games.summaries import games
from replay import VARIANTS


@dataclass
class Statistics:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_moves: int | None = None
    best_time_ms: int | None = None


def statistics(connection: Connection, player: str) -> dict[str, Statistics]:
    in_order_of_ending = (
        select(games.c.variant, games.c.status, games.c.assisted, games.c.moves, games.c.elapsed_ms)
        .where(games.c.player == player, games.c.forked_game.is_(None))
        .where(or_(games.c.moves > 0, games.c.status != "playing"))
        .order_by(games.c.dealt_at + games.c.elapsed_ms, games.c.id)
    )
    by_variant = {variant: Statistics() for variant in VARIANTS}
    for game in connection.execute(in_order_of_ending):
        figures = by_variant[game.variant]
        figures.played += 1
        if game.status == "resigned":
            figures.streak = 0
        elif game.status == "won":
            figures.won += 1
            figures.streak += 1
            if not game.assisted:
                figures.best_moves = _least(figures.best_moves, game.moves)
                figures.best_time_ms = _least(figures.best_time_ms, game.elapsed_ms)
    return by_variant


def _least(best: int | None, figure: int) -> int:
    return figure if best is None else min(best, figure)
