"""How many of a day's wins have each number of moves, and each minute, so that a rank isn't counted singly.

Like an index, it is kept by the database: triggers on `entries` add and take away.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    Row,
    Table,
    Text,
    case,
    delete,
    func,
    literal,
    literal_column,
    select,
    union_all,
)

from app.infrastructure.store.database import Database, insert_into, metadata
from app.rounds.leaderboard import entries

STEPS = {"moves": 1, "elapsed_ms": 60_000}
"""For each column that a ranking goes by first, the range of it that one row counts."""
TRIGGERS = {"count_wins_on_insert", "count_wins_on_update", "count_wins_on_delete"}

win_counts = Table(
    "win_counts",
    metadata,
    Column("variant", Text, primary_key=True),
    Column("date", Text, primary_key=True),
    Column("figure", Text, primary_key=True),  # the column of `entries`
    Column("start", BigInteger, primary_key=True, autoincrement=False),
    Column("wins", Integer, nullable=False),
    Column("clean_wins", Integer, nullable=False),  # those without a rewind
)


def miscounted_days(connection: Connection) -> list[tuple[str, str]]:
    """Each variant and date whose counts aren't those of its entries."""
    return sorted({(row.variant, row.date) for row in _shortfalls(connection)})


def recount(database: Database, variant: str, date: str) -> None:
    """Corrects a day by adding what it lacks. Wins wait, as they lock the same rows in another order."""
    with database.pausing_appends() as connection:
        insert = insert_into(connection.dialect.name, win_counts)
        sums = {name: win_counts.c[name] + insert.excluded[name] for name in ("wins", "clean_wins")}
        add = insert.on_conflict_do_update(index_elements=list(win_counts.primary_key), set_=sums)
        for row in _shortfalls(connection, variant=variant, date=date):
            connection.execute(add, row._asdict())
        connection.execute(delete(win_counts).filter_by(variant=variant, date=date, wins=0, clean_wins=0))


def _shortfalls(connection: Connection, **day: str) -> Sequence[Row[Any]]:
    """The rows that would have to be added to the table to make it right."""
    entry, stored = entries.c, win_counts.c
    key = list(win_counts.primary_key)
    taken_away = select(*key, (-stored.wins).label("wins"), (-stored.clean_wins).label("clean_wins"))
    each_win: Iterator[Any] = (
        select(
            entry.variant,
            entry.date,
            literal(figure),
            entry[figure] - entry[figure] % step,
            literal_column("1"),
            case((entry.rewinds == 0, 1), else_=0),
        )
        .filter_by(void=False, **day)
        .where(~entry.date.contains(":"))  # a league's round is small, and is ranked whole
        for figure, step in STEPS.items()
    )
    *group, wins, clean_wins = union_all(taken_away.filter_by(**day), *each_win).subquery().c
    sums = [func.sum(column).label(column.name) for column in (wins, clean_wins)]
    return connection.execute(
        select(*group, *sums).group_by(*group).having((sums[0] != 0) | (sums[1] != 0))
    ).all()
