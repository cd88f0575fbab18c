"""`check` and `rebuild`. Both work every projection out from the events, and neither appends or signs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from app.games.game_cache import GAME
from app.infrastructure.ids import ID
from app.infrastructure.problems import Damaged
from app.infrastructure.store.projections import Projection, States
from app.infrastructure.store.schema import missing_triggers
from app.infrastructure.store.streams import as_damage
from app.upkeep.expected_rows import ExpectedRows
from app.upkeep.stream_checks import check_stream, require_game, sound_game


class Findings(NamedTuple):
    """Each is a stream's name, and what is wrong."""

    damage: list[tuple[str, str]]
    wrong_rows: list[tuple[str, str]]


def check(connection: Connection, projections: Sequence[Projection], streams: Iterable[str]) -> Findings:
    damage, wrong_rows = _examine(connection, [ExpectedRows(connection, p) for p in projections], streams)
    lost = "Its append-only trigger {} is missing or off, so events can be changed."
    return Findings(
        [*damage, *(("events", lost.format(t)) for t in missing_triggers(connection))], wrong_rows
    )


def rebuild(connection: Connection, projections: Sequence[Projection], streams: Iterable[str]) -> Findings:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("LOCK TABLE events IN SHARE MODE")  # SQLite's writers wait already
    tables = [ExpectedRows(connection, projection) for projection in projections]
    findings = _examine(connection, tables, streams)
    for table in tables:
        table.replace_stored()
    return findings


def _examine(connection: Connection, tables: Sequence[ExpectedRows], streams: Iterable[str]) -> Findings:
    """Fills `tables`. A damaged game keeps the rows that it has: they are evidence, and lead to its audit."""
    damage: dict[str, str] = {}
    unprojected = set()
    for name in streams:
        try:
            if not ID.fullmatch(name):
                check_stream(connection, name)
                continue
            unprojected.add(name)
            with as_damage(name):
                game = sound_game(connection, name)
            states = States(connection, name, {GAME: game})
            for table, rows in [(table, table.projection.rows(states)) for table in tables]:
                table.add(rows)
            unprojected.remove(name)
            require_game(connection, name, (game.deal.forked_from or {}).get("game"))
        except Damaged as fault:
            damage[fault.stream] = fault.detail
    for table in tables:
        for game_id in sorted(unprojected):
            table.keep_stored(game_id)
    return Findings([*damage.items()], [mismatch for table in tables for mismatch in table.mismatches()])
