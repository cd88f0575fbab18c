"""My games: the list, the statistics, the name, other devices, and leaving."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.served import HTML, ServedSite, assert_fit_for_everyone, press
from tests.browser.viewer import expect_version
from tests.vectors import winning_line


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServedSite(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def player(server, page):
    player = server.player(HTML)
    server.sign_in(page, player)
    return player


def who_plays(page):
    return page.request.get("/api/v1/players/me").json().get("id")


def paste(page, code):
    page.get_by_role("textbox", name="Code").fill(code)
    press(page, "Continue")


def test_a_visitor_sees_an_empty_page_and_stays_a_visitor(page, axe):
    page.goto("/me")

    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()
    expect(page.get_by_role("button", name="Delete me")).to_be_hidden()
    assert page.context.cookies() == []
    assert_fit_for_everyone(page, axe)


def test_games_are_listed_newest_first_with_statistics_by_variant(server, page, player, axe):
    player.act(player.deal(), "resign")
    server.clock.advance(1000)
    game, line = player.deal(), winning_line("canfield")
    # The clock starts with the first move, and a night counts as two minutes.
    for pause, moves in ((50_000, line[:1]), (67_000, line[1:2]), (36_000_000, line[2:])):
        server.clock.advance(pause)
        game = player.move(game, moves)
    server.clock.advance(1000)
    player.move(player.deal("klondike", "7"), "s")

    page.goto("/me")

    games = ("Klondike.*In play.*Deal 7.*1 move.*Resume", "Canfield.*Won.*3:07", "Canfield.*Resigned")
    expect(page.locator("#games li")).to_have_text([re.compile(game) for game in games])
    figures = page.get_by_role("region", name="Canfield", exact=True).get_by_role("definition")
    expect(figures).to_have_text(["2", "1", str(len(winning_line("canfield"))), "3:07", "1", "1", "0", "0"])
    expect(page.locator("#my-name")).to_have_text(HTML)
    expect(page.locator("#player-id")).to_have_text(player.id)
    assert_fit_for_everyone(page, axe)


def test_a_game_is_replayed_and_resumed(page, player):
    player.move(player.deal(), "s s")
    page.goto("/me")

    page.get_by_role("link", name="Replay").click()
    expect_version(page, 3)
    page.go_back()
    page.get_by_role("link", name="Resume", exact=True).click()

    expect(page.locator("#moves")).to_have_text("2")


def test_older_games_come_a_page_at_a_time(page, player):
    for seed in range(13):
        player.deal(seed=seed)
    page.goto("/me")
    expect(page.locator("#games li")).to_have_count(10)

    press(page, "Show older games")

    expect(page.locator("#games li")).to_have_count(13)
    expect(page.get_by_role("button", name="Show older games")).to_be_hidden()


def test_a_name_is_changed_or_refused_with_the_reason(page, player, expected_errors):
    expected_errors.append("422")
    page.goto("/me")

    page.get_by_role("textbox", name="Name").fill("x" * 33)
    press(page, "Save")
    expect(page.locator("#rename-status")).to_contain_text("32")
    page.get_by_role("textbox", name="Name").fill("  Quiet Wren ")
    page.keyboard.press("Enter")

    expect(page.locator("#my-name")).to_have_text("Quiet Wren")
    assert player.get("/players/me").json["name"] == "Quiet Wren"


def test_a_link_moves_an_identity_once_the_other_device_agrees(server, page, new_page, player, axe):
    player.move(player.deal(), "s")
    server.clock.advance(1000)
    page.goto("/me")
    press(page, "Play on another device")
    expect(page.locator("#tokens li > span")).to_contain_text(["This device", "Unused link"])
    link = page.get_by_role("textbox", name="Link", exact=True).input_value()
    assert axe(page) == []

    phone, before, asked = new_page(reduced_motion="reduce"), server.player("Sunny Fox"), []
    server.sign_in(phone, before)
    before.deal()
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(link)
    question = phone.get_by_role("dialog", name=f"Play as {HTML}?")
    expect(question).to_contain_text(re.compile("The games of .*Sunny Fox.* will be left behind"))
    expect(phone).to_have_url("/me")
    assert_fit_for_everyone(phone, axe)
    press(phone, "Cancel")
    assert who_plays(phone) == before.id

    phone.goto(link)
    press(phone, "Switch to this player")
    expect(phone.locator("#news")).to_have_text(f"This device now plays as {HTML}.")
    expect(phone.locator("#games li")).to_have_count(1)
    assert who_plays(phone) == player.id
    assert not any(link.partition("=")[2] in url for url in asked)


def test_a_visitor_pastes_a_code_and_a_wrong_one_is_explained(server, page, expected_errors):
    expected_errors.append("401")
    player = server.player()
    page.goto("/me")

    for wrong in ("♠♠♠", player.token[:-1]):
        paste(page, wrong)
        expect(page.locator("#arrive [role=alert]")).to_contain_text("That code doesn't work")
    paste(page, f" {player.token} ")
    press(page, "Switch to this player")

    expect(page.locator("#player-id")).to_have_text(player.id)
    paste(page, player.token)
    expect(page.locator("#arrive [role=alert]")).to_contain_text("already plays as")


def test_any_token_but_the_last_can_be_revoked(page, player):
    other = player.post("/players/me/tokens").json["token"]
    page.goto("/me")

    press(page, "Revoke")
    press(page.get_by_role("dialog"), "Revoke")

    expect(page.locator("#tokens li")).to_have_text([re.compile("^This device")])
    expect(page.locator("#tokens button")).to_have_count(0)
    assert player.send("GET", "/players/me", headers={"Authorization": f"Bearer {other}"}).status_code == 401


def test_a_device_signs_out_while_another_keeps_the_games(page, player, expected_errors):
    expected_errors.append("401")
    player.token = player.post("/players/me/tokens").json["token"]
    player.deal()
    page.goto("/me")

    press(page, "Sign out")
    press(page.get_by_role("dialog"), "Sign out")

    expect(page.locator("#news")).to_have_text("This device is signed out.")
    assert who_plays(page) is None
    assert player.get("/players/me").status_code == 200


def test_a_device_whose_cookie_is_a_link_signs_out_alone(server, page, player, expected_errors):
    """As release 1.1 left it."""
    expected_errors.append("401")
    player.token = player.post("/players/me/tokens").json["token"]
    server.sign_in(page, player)
    page.goto("/me")

    press(page.locator("#tokens li", has_text="This device"), "Sign out")
    press(page.get_by_role("dialog"), "Sign out")

    expect(page.locator("#news")).to_have_text("This device is signed out.")
    assert (who_plays(page), player.get("/players/me").status_code) == (None, 200)


def test_deleting_says_what_goes_and_what_stays_and_waits_for_a_yes(server, page, player):
    slug = player.share(player.deal())
    page.goto("/me")

    press(page, "Delete me")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Erased: your name.*Kept", re.DOTALL))
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert who_plays(page) == player.id

    press(page, "Delete me")
    page.locator("#question-yes").dispatch_event("click", {"detail": 2})  # the rest of a double click
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Delete for good")
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()
    assert page.context.cookies() == []
    assert server.visitor().get(f"/replays/{slug}").json["player"]["name"] is None
