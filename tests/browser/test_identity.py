"""A player is never lost, and never taken for another."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.served import ServedSite, assert_fit_for_everyone, paths_requested
from tests.browser.viewer import press
from tests.vectors import winning_line


@pytest.fixture
def server(tmp_path):
    with ServedSite(tmp_path) as site:
        yield site


@pytest.fixture
def player(server, page):
    player = server.player("Nimble Heron")
    server.sign_in(page, player)
    return player


def players(server):
    return len(server.sql("SELECT id FROM players"))


def signed_out(page):
    return page.get_by_role("dialog", name="You are signed out")


def test_cleared_cookies_are_told_and_a_new_player_is_made_only_on_request(
    server, seat, player, expected_errors, axe
):
    expected_errors.append("401|404")
    page, old = seat.page, seat.visit().id
    page.context.clear_cookies()

    page.reload()
    expect(signed_out(page)).to_contain_text(re.compile("no longer signed in as .*Nimble Heron"))
    assert_fit_for_everyone(page, axe)
    page.keyboard.press("Escape")
    expect(seat.notice).to_contain_text("No game could be dealt")
    assert players(server) == 1

    press(page, "Try again")
    press(page, "Start as a new player")
    assert seat.settle().id != old
    assert players(server) == 2


def test_a_device_revoked_in_play_is_told_and_a_code_brings_its_games_back(
    server, seat, player, expected_errors
):
    expected_errors.append("401")
    page, game = seat.page, seat.visit().id
    (device,) = player.get("/players/me/tokens").json["items"]
    player.token = player.post("/players/me/tokens").json["token"]
    player.delete(f"/players/me/tokens/{device['id']}")

    seat.tap("s")
    expect(signed_out(page)).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("token")
    page.get_by_role("link", name="Get my games back").click()
    expect(page.locator("#signed-out")).to_contain_text("Nimble Heron")
    page.get_by_role("textbox", name="Code").fill(player.token)
    press(page, "Continue")
    press(page, "Switch to this player")

    expect(page.locator("#games li")).to_have_count(1)
    assert seat.visit().id == game
    assert players(server) == 1


def test_a_signed_out_player_is_asked_before_a_ranked_game_starts(server, page, player, expected_errors):
    expected_errors.append("401")
    server.stage_daily()
    page.goto("/me")
    expect(page.locator("#my-name")).to_have_text("Nimble Heron")
    page.context.clear_cookies()

    page.goto("/daily/canfield")
    press(page, "Start the clock")
    expect(signed_out(page)).to_be_visible()
    page.keyboard.press("Escape")

    expect(page.locator("#start-refusal")).to_contain_text("no longer signed in")
    assert players(server) == 1


def win(seat, assisted=False):
    line = winning_line("canfield")
    seat.sit("canfield", "1", line[:-1])
    if assisted:
        seat.api(f"/games/{seat.id}/hint", expected_version=len(line))
        seat.visit(f"/?game={seat.id}")
    seat.drag(line[-1])
    expect(seat.page.locator("#win-record")).not_to_be_empty()
    expect(seat.page.get_by_role("dialog", name="You won!")).to_be_visible()
    return seat.page.get_by_role("link", name="Save a way back in")


def test_a_way_back_is_offered_once_after_a_win_of_ones_own(seat, player):
    expect(win(seat, assisted=True)).to_have_count(0)
    expect(win(seat)).to_be_visible()
    seat.page.wait_for_function("() => localStorage['canfield.way-back']")
    expect(win(seat)).to_have_count(0)


def test_the_offer_leads_to_a_link_that_is_a_qr_code_too(server, seat, player, new_page):
    page = seat.page
    asked = paths_requested(page)

    with page.expect_request("**/me/qr") as drawing:
        win(seat).click()

    link = page.get_by_role("textbox", name="Link").input_value()
    page.wait_for_function("() => document.getElementById('device-qr').naturalWidth")
    assert drawing.value.post_data == link
    assert not any(link.partition("=")[2] in address for address in [drawing.value.url, *asked])
    later = new_page()
    later.goto(link)
    press(later, "Switch to this player")
    expect(later.locator("#games li")).to_contain_text("Won")
