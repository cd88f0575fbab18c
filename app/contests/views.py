"""Contests as the API shows them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Row

from app.contests import contest_index
from app.contests.contest import Contest
from app.infrastructure.http.paging import Page, time_cursor
from app.infrastructure.problems import Damaged
from app.players import texts
from app.players.accounts import named

MAX_NOTICES = 20
STATEMENTS_A_PAGE = 200


def contest_view(connection: Connection, contest: Contest) -> dict[str, Any]:
    case, statements, rulings = contest.case, contest.statements, contest.rulings
    written = texts.read(connection, [event.data["text"] for event in (*statements.values(), *rulings)])
    people = named(
        connection, [case["winner"], *statements, *(ruling.data["moderator"] for ruling in rulings)]
    )
    return {
        "round": None,
        **case,
        "winner": people[case["winner"]],
        "status": contest.status,
        "opened_at": contest.opened_at,
        "statements": [
            {
                "player": people[player],
                "reason": written.get(event.data["text"]),
                "removed": player in contest.removed,
                "at": event.at,
            }
            for player, event in statements.items()
        ],
        "rulings": [
            {
                "moderator": people[event.data["moderator"]],
                "decision": event.data["decision"],
                "reason": written.get(event.data["text"]),
                "at": event.at,
            }
            for event in rulings
        ],
    }


def contests_page(connection: Connection, rows: Sequence[Row[Any]], limit: int) -> Page:
    """A page of the rows' contests. It ends early once it holds many statements, to bound its cost."""
    views, statements = [], 0
    for count, row in enumerate(rows[:limit], 1):
        for contest in _sound_contests(connection, [row]):
            views.append(contest_view(connection, contest))
            statements += len(contest.statements)
        if count < len(rows) and (count == limit or statements >= STATEMENTS_A_PAGE):
            return {"items": views, "next": time_cursor(row.opened_at, row.id)}
    return {"items": views, "next": None}


def notices(connection: Connection, player: str) -> list[dict[str, Any]]:
    """The latest contests of a player's wins."""
    contests = _sound_contests(connection, contest_index.newest_first(connection, MAX_NOTICES, winner=player))
    return [
        {
            "round": None,
            **contest.case,
            "status": contest.status,
            "answered": player in contest.statements,
            "rulings": len(contest.rulings),
        }
        for contest in contests
    ]


def _sound_contests(connection: Connection, rows: Iterable[Row[Any]]) -> Iterator[Contest]:
    """The rows' contests, without any that is damaged: that one fails alone, when it is asked for."""
    for row in rows:
        with suppress(Damaged):
            yield contest_index.load(connection, row.game).state
