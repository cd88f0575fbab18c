"""Making every projection again from the events. It appends nothing and signs nothing."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, delete, insert

from app.audits import fingerprints
from app.store import events
from app.upkeep.projecting import GAME_COLUMNS, has_events, named_faults, projected
from replay.proof.daily import earns_a_place


def rebuild_projections(connection: Connection, streams: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yields each damaged game, and why. Its rows stay: they are evidence, and lead to its audit."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("LOCK TABLE events IN SHARE MODE")  # SQLite's writers wait already
    connection.execute(delete(fingerprints.fingerprints))
    for column in GAME_COLUMNS:
        connection.execute(delete(column.table).where(~has_events(column)))
    yield from named_faults(filter(events.is_game, streams), lambda game: _rebuild_game(connection, game))


def _rebuild_game(connection: Connection, game_id: str) -> None:
    folded, expected = projected(connection, game_id)
    for column, rows in expected.items():
        (key,) = column.table.primary_key
        taken = key.in_([row[key.name] for row in rows])  # by a row that was edited to name another game
        connection.execute(delete(column.table).where((column == game_id) | taken))
        if rows:
            connection.execute(insert(column.table), rows)
    if earns_a_place(folded.game):
        fingerprints.project(connection, folded)
