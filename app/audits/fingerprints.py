"""A projection: a sample of each winning line's marks, with the first game of the day to pass through each.

An audit looks up a fixed number of keys here, so its cost doesn't grow with the day's wins.
"""

from collections import Counter

from sqlalchemy import BigInteger, Column, Connection, Table, Text, func, select, tuple_
from sqlalchemy.dialects import postgresql, sqlite

from app.games.folds import Folded
from app.store.database import metadata
from replay import Game
from replay.proof.likeness import Trail

KEPT = 16
LOOKED_UP = 500
"""The smallest marks are kept and looked up, so a copy is found until it is padded some thirtyfold."""
SUSPECTS = 3

fingerprints = Table(
    "fingerprints",
    metadata,
    Column("variant", Text, primary_key=True),
    Column("date", Text, primary_key=True),
    Column("mark", BigInteger, primary_key=True, autoincrement=False),
    Column("won_at", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
)


def trail_of(game: Game) -> Trail:
    return Trail(game.as_of(1).board, game.position.line())


def project(connection: Connection, won: Folded) -> None:
    """The earliest win keeps a mark, in whatever order the wins are projected."""
    deal, column = won.game.deal, fingerprints.c
    win = {"variant": deal.variant, "date": deal.day, "won_at": won.game.at, "game": won.id}
    insert = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(fingerprints)
    keep_earliest = insert.on_conflict_do_update(
        index_elements=[column.variant, column.date, column.mark],
        set_={"won_at": won.game.at, "game": won.id},
        where=tuple_(column.won_at, column.game) > (won.game.at, won.id),
    )
    connection.execute(keep_earliest, [{**win, "mark": mark} for mark in _kept(won.game)])


def are_kept(connection: Connection, won: Folded) -> bool:
    """By this win, or by an earlier one."""
    deal, column, marks = won.game.deal, fingerprints.c, _kept(won.game)
    kept = (column.variant == deal.variant, column.date == deal.day, column.mark.in_(marks))
    return connection.scalar(select(func.count()).where(*kept, column.won_at <= won.game.at)) == len(marks)


def suspects(connection: Connection, game_id: str, game: Game, its_marks: set[int]) -> list[str]:
    """The earlier wins that share the most marks with this one."""
    column = fingerprints.c
    query = select(column.game).where(
        column.variant == game.deal.variant,
        column.date == game.deal.day,
        column.mark.in_(sorted(its_marks)[:LOOKED_UP]),
        column.won_at <= game.at,
        column.game != game_id,
    )
    shared = Counter(sorted(connection.scalars(query)))
    return [suspect for suspect, _ in shared.most_common(SUSPECTS)]


def _kept(game: Game) -> list[int]:
    return sorted(trail_of(game).marks)[:KEPT]
