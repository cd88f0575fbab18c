"""`check` and `rebuild`. Both work every projection out from the events, and neither appends or signs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from app.daily.deals import DAILY
from app.infrastructure.problems import Damaged
from app.infrastructure.store.database import Database
from app.infrastructure.store.projections import Projection, States
from app.infrastructure.store.schema import append_only_triggers, missing_triggers
from app.rounds import win_counts
from app.upkeep.corrections import correct
from app.upkeep.expected_rows import ExpectedRows
from app.upkeep.seal_checks import seal_faults
from app.upkeep.stream_checks import kind_of, require_named_game, sound_state


class Findings(NamedTuple):
    """Each is a stream's name, and what is wrong."""

    damage: list[tuple[str, str]]
    wrong_rows: list[tuple[str, str]]


def check(connection: Connection, projections: Sequence[Projection], streams: Iterable[str]) -> Findings:
    tables = [ExpectedRows(connection, projection) for projection in projections]
    damage = _examine(connection, tables, streams)
    wrong_rows = [mismatch for table in tables for mismatch in table.mismatches()]
    wrong_rows += map(_miscounted, win_counts.miscounted_days(connection))
    damage += [fault for fault in seal_faults(connection) if fault not in damage]
    for name in missing_triggers(connection, "events", append_only_triggers(connection)):
        damage.append(
            ("events", f"Its append-only trigger {name} is missing or off, so events can be changed.")
        )
    for name in missing_triggers(connection, "entries", win_counts.TRIGGERS):
        damage.append(("entries", f"Its trigger {name} is missing or off, so ranks will be wrong."))
    return Findings(damage, wrong_rows)


def rebuild(
    database: Database, snapshot: Connection, projections: Sequence[Projection], streams: Iterable[str]
) -> Findings:
    """Finds the wrong rows in a snapshot, as `check` does, and then corrects only those."""
    tables = [ExpectedRows(snapshot, projection) for projection in projections]
    findings = Findings(_examine(snapshot, tables, streams), [])
    for table in tables:
        wrong = dict(table.mismatches())
        correct(database, snapshot, table.projection, sorted(wrong.keys() - table.kept))
        findings.wrong_rows.extend(wrong.items())
    for day in win_counts.miscounted_days(snapshot):
        win_counts.recount(database, *day)
        findings.wrong_rows.append(_miscounted(day))
    return findings


def _miscounted(day: tuple[str, str]) -> tuple[str, str]:
    return DAILY.prefix + ":".join(day), "The table win_counts has other counts for it than its entries give."


def _examine(
    connection: Connection, tables: Sequence[ExpectedRows], streams: Iterable[str]
) -> list[tuple[str, str]]:
    """Fills `tables`, and gives the damage. A damaged stream keeps its rows, which are evidence."""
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
    return [*damage.items()]
