import re
from datetime import UTC, datetime
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from replay import VARIANTS
from replay.solver.grading import grade
from tests.browser.served import CLOSE, DAY, LAST_HOUR, assert_fit_for_everyone, paths_requested
from tests.vectors import winning_line


def test_a_visitor_reads_par_commitment_and_rules_without_becoming_a_player(server, page, axe):
    server.stage_daily("triple-canfield")
    requested = paths_requested(page)
    page.goto("/daily")

    expect(page.get_by_text("Nobody has won yet.")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Triple Canfield")
    expect(page.locator("#par")).to_have_text("856")
    expect(page.locator("#commitment")).to_have_text(sha256(f"triple-canfield:{DAY}:1".encode()).hexdigest())
    expect(page.locator("#seed")).to_contain_text("Secret until")
    expect(page.locator("#ranking-rules").get_by_role("listitem")).to_have_count(3)
    assert [path for path in requested if "/players" in path] == []
    assert requested.count("/api/v1/daily/triple-canfield") == 1
    assert_fit_for_everyone(page, axe)


def test_every_variant_has_its_own_daily_deal(server, page):
    for variant in ("triple-canfield", "three-demons", "klondike-draw-1"):
        server.stage_daily(variant, "1")
    server.stage_daily("klondike", "3")
    page.goto("/daily")

    for variant, par in zip(VARIANTS.values(), ["856", "165", "716", "144", "105"], strict=True):
        page.get_by_role("link", name=variant.name, exact=True).and_(page.locator(".switch a")).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(variant.name)
        expect(page.locator("#par")).to_have_text(par)


def test_deadlines_are_in_local_time_and_counted_by_the_servers_clock(server, new_page):
    server.clock.set(f"{DAY}T20:00:30Z")
    page = new_page(timezone_id="Asia/Tokyo", locale="en-GB")
    page.clock.set_fixed_time(datetime(2020, 1, 1, tzinfo=UTC))
    page.goto("/daily/canfield/today")

    expect(page.get_by_role("timer")).to_have_text("3:59:30")
    expect(page.locator("#date")).to_have_text(re.compile("Wednesday,? 10 March 2027"))
    expect(page.locator("#deadlines li")).to_have_text(
        [
            re.compile("Start a ranked game before Thu,? 0?9:00"),
            re.compile("The leaderboard closes Thu,? 10:00"),
        ]
    )


def test_midnight_ends_ranked_starts_and_the_close_reveals_the_seed_without_a_reload(server, page):
    page.clock.install()
    page.goto(f"/daily/canfield/{DAY}")
    expect(page.get_by_role("button", name="Start the clock")).to_be_visible()
    expect(page.locator("#results")).to_be_visible()

    server.clock.set("2027-03-11T00:00:00Z")
    page.clock.fast_forward("12:00:00")
    expect(page.get_by_role("button", name="Practise this deal")).to_be_visible()
    expect(page.locator("#countdown-label")).to_have_text("Until the close")
    expect(page.locator("#seed")).to_contain_text("Secret until")

    server.clock.set(CLOSE)
    page.clock.fast_forward("01:00:00")
    expect(page.locator("#seed")).to_have_text("1")
    expect(page.locator("#countdown")).to_have_text(grade("canfield", "1").title())
    expect(page.locator("#seed-command")).to_contain_text(f"canfield:{DAY}:1")


def test_the_clock_starts_with_the_button_and_the_game_can_be_resumed(server, page):
    page.goto("/daily/canfield/today")
    expect(page.locator("#ranking-rules")).to_be_visible()
    assert server.sql("SELECT id FROM games") == []

    page.get_by_role("button", name="Start the clock").click()
    expect(page.locator("#standing")).to_have_text("ranked")
    page.go_back()

    ((game,),) = server.sql("SELECT id FROM games")
    expect(page.get_by_role("link", name="Resume")).to_have_attribute("href", f"/?game={game}")
    expect(page.locator("#countdown-label")).to_have_text("Left to finish")


def test_yesterdays_ranked_game_can_be_resumed_until_the_close(server, page, player):
    game = player.daily()
    server.clock.set(LAST_HOUR)
    server.stage_daily()
    page.goto("/daily/canfield/today")
    resume = page.get_by_role("link", name="Resume yesterday's game")
    expect(resume).to_have_attribute("href", f"/?game={game['id']}")
    expect(page.get_by_role("button", name="Start the clock")).to_be_visible()

    server.clock.set(CLOSE)
    page.reload()
    expect(page.locator("#results")).to_be_visible()
    expect(resume).to_be_hidden()
    page.get_by_role("link", name="March 10, 2027, tried").click()
    expect(page.get_by_role("heading", name="Out of time")).to_be_visible()


def test_yesterdays_ranked_game_is_offered_on_the_first_of_a_month(server, page, player):
    server.clock.set("2027-03-31T12:00:00Z")
    server.stage_daily()
    player.daily()
    server.clock.set("2027-04-01T00:30:00Z")
    server.stage_daily()
    page.goto("/daily/canfield/today")

    expect(page.get_by_role("link", name="Resume yesterday's game")).to_be_visible()


def test_a_win_has_a_text_to_share_that_names_no_card_and_no_replay(server, page, player, axe):
    server.ranked_win(player, seconds=245, undos=2)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/daily/canfield/{DAY}")
    page.get_by_role("button", name="Copy result").click()

    expect(page.locator("#copied")).to_have_text("Result copied.")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Canfield daily, March 10, 2027",
        "Won in 167 moves (par 165), 4:05, 2 rewinds",
        "#1 so far",
        f"{server.url}/daily/canfield/{DAY}",
    ]
    expect(page.locator("#results")).to_be_visible()
    assert_fit_for_everyone(page, axe)


def test_a_ranked_win_at_the_table_leads_first_to_the_leaderboard(seat, page, player):
    *line, last = winning_line("canfield")
    game = player.play_out(player.daily(), line)
    seat.visit(f"/?game={game['id']}").drag(last)

    expect(page.get_by_role("link", name="Result and leaderboard")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#results").get_by_text("You", exact=True)).to_be_visible()


def test_a_win_after_the_close_has_no_place_and_nothing_to_share(server, page, player):
    server.ranked_win(player, seconds=13 * 3600)
    page.goto(f"/daily/canfield/{DAY}")

    expect(page.get_by_role("heading", name="You won, after the close")).to_be_visible()
    expect(page.get_by_text("No ranked win stands for this day.")).to_be_visible()
    expect(page.get_by_role("button", name="Copy result")).to_be_hidden()


def test_after_resigning_only_practice_is_left(page, player):
    player.act(player.daily(), "resign")
    page.goto("/daily/canfield/today")

    expect(page.get_by_role("heading", name="You resigned")).to_be_visible()
    page.get_by_role("button", name="Practise this deal").click()
    expect(page.locator("#standing")).to_have_text("practice")


def test_the_calendar_shows_streaks_and_leads_to_past_days_to_practise_on(server, page, player):
    server.ranked_win(player)
    server.clock.set("2027-03-11T12:00:00Z")
    server.ranked_win(player, seed=server.stage_daily().seed)
    server.clock.set("2027-04-02T12:00:00Z")
    server.stage_daily()
    page.goto("/daily/canfield/today")

    expect(page.locator("#streak")).to_have_text("0")
    expect(page.locator("#best-streak")).to_have_text("2")
    expect(page.locator("#weeks a")).to_have_text(["2"])
    expect(page.get_by_role("button", name="Later month")).to_be_disabled()
    page.get_by_role("button", name="Earlier month").click()
    expect(page.locator("#weeks a.placed")).to_have_text(["10", "11"])
    expect(page.get_by_role("button", name="Earlier month")).to_be_disabled()

    page.get_by_role("link", name="March 12, 2027").click()
    page.get_by_role("button", name="Practise this deal").click()
    expect(page.locator("#standing")).to_have_text("practice")


def test_a_deal_that_is_still_being_made_is_waited_for(page, expected_errors):
    expected_errors.append("503")
    busy = {"code": "busy", "detail": "The solver is busy."}
    page.route("**/api/v1/daily/canfield/today", lambda route: route.fulfill(status=503, json=busy))
    page.goto("/daily/canfield/today")
    expect(page.locator("#waiting")).to_contain_text("making sure that today's deal can be won")

    page.unroute_all(behavior="wait")
    expect(page.get_by_role("button", name="Start the clock")).to_be_visible()
    expect(page.locator("#waiting")).to_be_empty()


@pytest.mark.parametrize(
    "day", ["canfield/2027-03-11", "canfield/2027-03-09", "canfield/soon", "poker/today"]
)
def test_a_day_that_is_to_come_or_was_never_dealt_has_no_page(server, day):
    assert server.app.test_client().get(f"/daily/{day}").status_code == 404
