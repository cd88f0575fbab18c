import time

import pytest
from sqlalchemy import event

from app.infrastructure.store import clock
from app.infrastructure.store.clock import DatabaseClock
from app.infrastructure.times import system_clock
from tests.app.leagues.club import LINE, Club
from tests.app.site import ok

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


@pytest.fixture
def statements(site):
    sent = []
    event.listen(site.database.engine, "before_cursor_execute", lambda _, __, text, *rest: sent.append(text))
    return sent


def test_it_asks_the_database_again_only_when_old_or_after_a_suspension(site, statements, monkeypatch):
    now = DatabaseClock(site.database)
    monkeypatch.setattr(clock, "KEPT_SECONDS", 60)
    before = system_clock()

    assert [before <= now() <= system_clock() for _ in range(100)] == [True] * 100
    assert len(statements) == 1
    monkeypatch.setattr(clock, "system_clock", lambda: system_clock() + 180_000)
    assert before <= now() <= system_clock()
    assert len(statements) == 2
    monkeypatch.setattr(clock, "KEPT_SECONDS", 0)
    now()
    assert len(statements) == 3


def test_the_deadline_costs_a_ranked_move_no_statement(site, player, statements):
    site.stage_daily()
    counts = []
    for game in (player.deal(), player.daily()):
        statements.clear()
        player.move(game, "s")
        counts.append(len(statements))

    assert counts[0] == counts[1]


def test_the_database_refuses_a_late_move_from_a_node_that_has_fallen_behind(site):
    """The test's clock stands in for the node's count, and is still before a close that has passed."""

    class Behind(DatabaseClock):
        def __call__(self):
            return site.clock()

    site.clock.now = round(time.time() * 1000) - 7_200_000
    club = Club(site)
    path = club.set_round()
    game = club.play(club.organiser, path, LINE[:2])
    object.__setattr__(site.parts.store, "clock", Behind(site.database))

    assert ok(club.organiser.ask(game, "moves", moves=[LINE[2]]))["elapsed_ms"] == 3_600_000
    assert [row["moves"] for row in club.leaderboard(path)] == [2]
