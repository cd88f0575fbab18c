"""A casual game shows the time spent playing, and a ranked one the wall clock."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import line_of
from tests.browser.served import ServedSite

HOUR = 3_600_000


@pytest.fixture
def server(tmp_path):
    with ServedSite(tmp_path) as site:
        yield site


def reopen(seat, server, later):
    server.clock.advance(later)
    seat.page.clock.set_system_time((seat.page.evaluate("Date.now()") + later) / 1000)
    seat.page.reload()
    return expect(seat.settle().page.locator("#clock"))


def test_an_untouched_deal_stays_at_nought(seat, server):
    seat.sit()
    reopen(seat, server, 10 * HOUR).to_have_text("0:00")


def test_a_night_s_pause_counts_as_two_minutes_on_the_clock_and_in_the_win(seat, server):
    seat.sit("klondike", "2", line_of("klondike", "2")[:-1])
    reopen(seat, server, 10 * HOUR).to_have_text("2:00")
    seat.tap("t1")
    expect(seat.page.locator("#win-time")).to_have_text("2:00")
    expect(seat.page.locator("#clock")).to_have_text("2:00")
    assert seat.stored()["played_ms"] == 120_000


def test_a_ranked_game_keeps_the_wall_clock(seat, server):
    server.stage_daily()
    seat.api("/players")
    seat.visit(f"/?game={seat.api('/daily/canfield/today/games')['id']}")
    reopen(seat, server, 2 * HOUR).to_contain_text("2:00:")
