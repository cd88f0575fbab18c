"""`check` and `rebuild`. Both work every projection out from the events, and neither appends or signs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from app.infrastructure.problems import Damaged
from app.infrastructure.store.projections import Projection, States
from app.infrastructure.store.schema import missing_triggers
from app.upkeep.expected_rows import ExpectedRows
from app.upkeep.seal_checks import seal_faults
from app.upkeep.stream_checks import kind_of, require_named_game, sound_state


class Findings(NamedTuple):
    """Each is a stream's name, and what is wrong."""

    damage: list[tuple[str, str]]
    wrong_rows: list[tuple[str, str]]


def check(connection: Connection, projections: Sequence[Projection], streams: Iterable[str]) -> Findings:
    damage, wrong_rows = _examine(connection, [ExpectedRows(connection, p) for p in projections], streams)
    damage += [fault for fault in seal_faults(connection) if fault not in damage]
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
    """Fills `tables`. A damaged stream keeps the rows that it has: they are evidence, and lead to it."""
    damage: dict[str, str] = {}
    unprojected = set()
    for name in streams:
        try:
            kind = kind_of(name)
            stream_id = name.removeprefix(kind.prefix)
            unprojected.add((kind, stream_id))
            states = States(connection, stream_id, {kind: sound_state(connection, kind, stream_id)})
            for table, rows in [(t, t.projection.rows(states)) for t in tables if t.projection.root is kind]:
                table.add(rows)
            unprojected.remove((kind, stream_id))
            require_named_game(connection, kind, stream_id, states[kind])
        except Damaged as fault:
            damage[fault.stream] = fault.detail
    for table in tables:
        for stream_id in sorted(
            stream_id for kind, stream_id in unprojected if kind is table.projection.root
        ):
            table.keep_stored(stream_id)
    return Findings([*damage.items()], [mismatch for table in tables for mismatch in table.mismatches()])
