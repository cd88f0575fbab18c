"""Auditing every stream, and holding the projections to what the streams say."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, select

from app.audits import fingerprints
from app.games import receipts, summaries
from app.problems import Damaged
from app.store import events
from app.upkeep.projecting import GAME_COLUMNS, has_events, named_faults, projected
from replay.proof.daily import earns_a_place


def faults(connection: Connection, streams: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each damaged stream's name, and what is wrong."""
    yield from named_faults(streams, lambda stream: _check_stream(connection, stream))
    for column in GAME_COLUMNS:
        for game_id in connection.scalars(select(column).where(~has_events(column))).all():
            yield game_id, f"Its events are gone, or never were, but the table {column.table.name} lists it."


def _check_stream(connection: Connection, stream: str) -> None:
    if events.is_game(stream):
        _check_game(connection, stream)
        return
    events.read_sound(connection, stream)
    if stream.startswith(receipts.PREFIX) and not events.latest(connection, stream.partition(":")[2]):
        raise Damaged("Its game has no events.")


def _check_game(connection: Connection, game_id: str) -> None:
    folded, expected = projected(connection, game_id)
    summary, version = summaries.find(connection, game_id), folded.game.version
    if summary and summary.version > version:
        raise Damaged(f"It ends at version {version}, but it had reached version {summary.version}.")
    wrong = []
    for column, rows in expected.items():
        stored = connection.execute(select(column.table).where(column == game_id)).mappings().all()
        if len(stored) != len(rows) or any(dict(row) not in rows for row in stored):
            wrong.append(column.table.name)
    if earns_a_place(folded.game) and not fingerprints.are_kept(connection, folded):
        wrong.append(fingerprints.fingerprints.name)
    if wrong:
        raise Damaged(
            f"Its events disagree with the table {' and '.join(wrong)}. `canfield rebuild` mends that."
        )
