"""Ranking every attempt at a round, won or not, and the points that each earns."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, case, func, select

from app.rounds.leaderboard import entries
from app.rounds.round import Round

_ENTRY = entries.c
_COUNTS = ~_ENTRY.void
_WINS = _ENTRY.won & _COUNTS
# Wins by moves and then time, the rest by cards home, and the void ones last.
_BEST_FIRST = (
    case((_WINS, 0), (_COUNTS, 1), else_=2),
    case((_WINS, _ENTRY.moves), (_COUNTS, -_ENTRY.home), else_=0),
    case((_WINS, _ENTRY.elapsed_ms), else_=0),
)


def ranked_attempts(connection: Connection, round_: Round) -> Sequence[Row[Any]]:
    """A round's entries, best first, each with its `rank` and `points`. Equal attempts share both."""
    return connection.execute(_scored([round_]).order_by("rank", _ENTRY.won_at, _ENTRY.replay)).all()


def totals(connection: Connection, rounds: Sequence[Round]) -> Sequence[Any]:
    """For each `player` with an attempt at these rounds: their `points`, and how many `played` and `won`."""
    scored = _scored(rounds).subquery().c
    sums = (
        func.sum(scored.points).label("points"),
        func.count().label("played"),
        func.count().filter(scored.won & ~scored.void).label("won"),
    )
    return connection.execute(select(scored.player, *sums).group_by(scored.player)).all()


def _scored(rounds: Sequence[Round]) -> Select[Any]:
    attempts = func.count().over(partition_by=_ENTRY.date)
    unbeaten = func.count().over(partition_by=_ENTRY.date, order_by=_BEST_FIRST)  # itself and its equals too
    return select(
        entries,
        func.rank().over(partition_by=_ENTRY.date, order_by=_BEST_FIRST).label("rank"),
        case((_COUNTS, 1 + attempts - unbeaten), else_=0).label("points"),
    ).where(
        _ENTRY.variant.in_({round_.variant for round_ in rounds}),
        _ENTRY.date.in_([round_.terms.name for round_ in rounds]),
    )
