"""The rows that a game's streams call for in each projection. `rebuild` writes them, and `check` compares."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Exists, select

from app.audits.auditing import check_stored
from app.audits.fingerprints import fingerprints
from app.contests import docket
from app.daily import leaderboard
from app.games import receipts, summaries
from app.games.folds import Folded
from app.problems import Damaged
from app.replays import links
from app.store import events
from replay import Unreadable
from replay.history.events import DEALT, MOVED
from replay.proof.daily import earns_a_place

GAME_COLUMNS = (summaries.games.c.id, links.links.c.game, leaderboard.entries.c.game, docket.contests.c.game)
"""Where each projection names the game that a row belongs to. Fingerprints are shared between games."""
PROJECTIONS = (*(column.table for column in GAME_COLUMNS), fingerprints)


class Projected(NamedTuple):
    folded: Folded
    rows: dict[Column[Any], list[dict[str, Any]]]


def projected(connection: Connection, game_id: str) -> Projected:
    """Raises `Damaged` unless the game passes its audit, and its links and its contest are sound."""
    record = receipts.stored_record(connection, game_id)
    try:
        audit, game = check_stored(connection, record)
    except Unreadable as error:
        raise Damaged(str(error)) from None
    # Winning after the close is no damage, and `score` is about the very rows that are made here.
    faults = [
        check.detail for check in audit.checks if not check.ok and check.name not in ("in_time", "score")
    ]
    if faults or game is None:
        raise Damaged(" ".join(faults))

    folded = Folded(game_id, game, record.events[-1])
    slugs = links.live_links(connection, game_id)
    entries, contests = [], []
    if earns_a_place(game):
        if links.PUBLISHED not in slugs:
            raise Damaged("It is a ranked win, but the event that published its link is gone.")
        contest = docket.contest_of(connection, game_id)
        if not contest.history and docket.newest_first(connection, 1, game=game_id):
            raise Damaged("It is listed as contested, but the contest's events are gone.")
        entries = [leaderboard.row_for(folded, slugs[links.PUBLISHED], void=contest.status == "void")]
        contests = [docket.row_for(contest)] if contest.history else []
    link_rows = [{"slug": slug, "game": game_id} for slug in sorted(slugs.values())]
    rows = ([summaries.row_for(folded)], link_rows, entries, contests)
    return Projected(folded, dict(zip(GAME_COLUMNS, rows, strict=True)))


def has_events(game_column: Column[Any]) -> Exists:
    """Of a game. A damaged one counts, unless nothing is left of it."""
    event = events.events.c
    return select(event.stream).where(event.stream == game_column, event.type.in_([DEALT, MOVED])).exists()


def named_faults(streams: Iterable[str], work: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """No stream's damage stops the work on the rest."""
    for stream in streams:
        try:
            work(stream)
        except Damaged as fault:
            yield stream, fault.detail
        except (LookupError, TypeError, ValueError) as error:
            # Events that were rewritten into nonsense, hashes and all.
            yield stream, f"Its events, or those that belong with them, make no sense: {error!r}."
