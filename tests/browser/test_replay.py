"""Watching a replay: stepping, playing, seeking, and the move list."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.served import HTML, PHONE, ServedSite, assert_fit_for_everyone, press
from tests.browser.viewer import WON, expect_version, rows


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServedSite(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="module")
def won(server):
    player = server.player(HTML)
    return f"/r/{player.share(player.win())}"


@pytest.fixture(scope="module")
def branched(server):
    """Versions: 1 is the deal, 2 a move, 3 to 5 draws, 6 a jump back to 2, 7 a move and 8 the resignation."""
    player = server.player()
    game = player.move(player.deal("triple-canfield"), "t7-f1 s s s")
    game = player.move(player.act(game, "undo", to=2), "t4-t1")
    return f"/r/{player.share(player.act(game, 'resign'))}"


def test_a_finished_game_opens_at_its_deal_for_anyone_and_makes_no_player(page, won, axe):
    page.goto(won)

    expect_version(page, 1)
    expect(page.locator("[data-pile=s]")).to_have_attribute("data-size", "34")
    expect(page.get_by_role("heading", level=2)).to_have_text(HTML)
    expect(page.locator("#marks")).to_have_text("Won")
    expect(page.get_by_role("link", name="Audit")).to_have_attribute("href", f"{won}/audit")
    assert page.context.cookies() == []
    assert_fit_for_everyone(page, axe)


def test_a_link_opens_at_its_version_or_the_nearest_that_there_is(page, won):
    for at, version in (("40", 40), ("99999", WON), ("0", 1), ("soon", 1)):
        page.goto(f"{won}?at={at}")
        expect_version(page, version)


def test_buttons_step_and_a_reload_keeps_the_place(page, won):
    page.goto(f"{won}?at=10")
    expect_version(page, 10)

    for button, version in (("One step on", 11), ("To the deal", 1), ("To the end", WON)):
        press(page, button)
        expect_version(page, version)
    expect(page.locator("#home")).to_have_text("52/52")
    expect(page.locator("#happening")).to_contain_text("and the game is won")

    press(page, "One step back")
    expect(page).to_have_url(re.compile(f"at={WON - 1}$"))
    page.reload()
    expect(page.locator("#home")).to_have_text("51/52")


def test_keys_and_the_wheel_step_and_seek(page, won):
    page.goto(won)
    expect_version(page, 1)

    keys = {"ArrowRight": 2, "Shift+ArrowRight": 12, "ArrowLeft": 11, "End": WON, "2": 34, "Home": 1}
    for key, version in keys.items():
        page.keyboard.press(key)
        expect_version(page, version)
    page.locator("#board").hover()
    page.mouse.wheel(0, 100)
    expect_version(page, 2)
    expect(page.locator("#announcer")).to_contain_text(f"Move 1 of {WON - 1}: ")

    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_keys_work_on_russian_azerty_and_dvorak_layouts(page, branched):
    def strike(key, code, shift=False):
        page.locator("body").dispatch_event("keydown", {"key": key, "code": code, "shiftKey": shift})

    page.goto(f"{branched}?at=4")
    expect_version(page, 4)

    for key, code, version in (
        ("д", "KeyL", 6),  # Russian: the key in L's place
        ("j", "KeyC", 2),  # Dvorak: the key that types J
        ("à", "Digit0", 1),  # AZERTY: 0 without Shift
    ):
        strike(key, code)
        expect_version(page, version)
    strike(")", "Minus")
    expect(page.locator("#speed")).to_have_value("0.5")
    strike("?", "Digit7", shift=True)
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()


@pytest.mark.parametrize(
    ("turns", "steps"),
    [
        ([{"deltaY": 3, "deltaMode": 1}] * 2, 2),
        ([{"deltaY": 15}] * 24, 3),
        ([{"deltaY": -2}] * 100, -2),
        ([{"deltaY": 4}], 1),
        ([{"deltaY": 40, "deltaX": 90}] * 9 + [{"deltaY": 60, "ctrlKey": True}, {"deltaY": -120}], -1),
    ],
    ids=["lines", "a fine wheel", "a trackpad", "a slow notch", "neither a swipe nor a pinch"],
)
def test_any_wheel_steps_by_how_far_it_turns(page, won, turns, steps):
    page.goto(f"{won}?at=20")
    expect_version(page, 20)

    page.locator("#board").evaluate(
        "(board, turns) => turns.forEach((turn) => board.dispatchEvent(new WheelEvent('wheel', turn)))", turns
    )

    expect_version(page, 20 + steps)


def test_a_key_skips_the_draws(page, branched):
    page.goto(f"{branched}?at=4")
    expect_version(page, 4)

    for key, version in (("l", 6), ("j", 2)):
        page.keyboard.press(key)
        expect_version(page, version)


def test_playback_keeps_its_speed_and_pauses(page, won):
    page.clock.install(time=0)
    page.goto(f"{won}?at={WON - 4}")
    expect_version(page, WON - 4)
    page.clock.pause_at(600)

    page.keyboard.press("-")
    expect(page.get_by_label("Speed")).to_have_value("0.5")
    page.keyboard.press("Space")
    expect_version(page, WON - 3)
    page.clock.run_for(300)
    expect_version(page, WON - 3)
    page.clock.fast_forward(1200)
    expect_version(page, WON - 2)

    press(page, "Pause")
    page.clock.run_for(10_000)
    expect_version(page, WON - 2)


def test_playback_stops_at_the_end_and_starts_again_from_the_deal(new_page, won):
    page = new_page()
    page.goto(f"{won}?at={WON - 8}")
    expect_version(page, WON - 8)

    page.get_by_label("Speed").select_option("4")
    press(page, "Play")
    expect_version(page, WON)

    page.get_by_label("Speed").select_option("0.5")
    press(page, "Play")
    expect(page.locator("#moment")).to_have_text(re.compile(r"Move \d\d? of"))


def test_real_speed_keeps_the_players_pace_but_cuts_a_long_pause(server, page):
    player = server.player()
    game = player.deal()
    for pause_ms in (0, 3000, 3_600_000):
        server.clock.advance(pause_ms)
        game = player.move(game, "s")
    page.clock.install(time=0)
    page.goto(f"/r/{player.share(player.act(game, 'resign'))}")
    expect_version(page, 1)
    page.clock.pause_at(600)
    page.get_by_label("Speed").select_option("real")
    press(page, "Play")
    expect_version(page, 2)

    for wait_ms, version in ((2900, 2), (100, 3), (4900, 3), (100, 4)):
        page.clock.fast_forward(wait_ms)
        expect_version(page, version)
    expect(page.locator("#clock")).to_have_text("2:03")


def test_the_timeline_and_the_move_list_seek(page, won):
    page.goto(won)
    expect_version(page, 1)

    page.get_by_role("slider", name="Timeline").fill("120")
    expect_version(page, 121)
    expect(page.get_by_role("listbox").get_by_role("option", selected=True)).to_be_in_viewport()

    page.locator("#stop-118").click()
    expect_version(page, 119)


def test_the_final_line_leaves_out_what_was_abandoned(page, branched, axe):
    page.goto(branched)
    first, last = r"of \w+ from pile 7 to foundation 1", r"of \w+ from pile 4 to pile 1"
    expect(rows(page)).to_have_text([re.compile(words) for words in ("dealt", first, last)])

    page.get_by_label("Everything tried").check()
    draw = r"Draw: \w+ of \w+, abandoned"
    tried = ("dealt", first, draw, draw, draw, "Jump to move 1", last, "Resigned")
    expect(rows(page)).to_have_text([re.compile(words) for words in tried])
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe(page) == []


def test_a_link_into_an_abandoned_branch_shows_it_and_the_final_line_rejoins_at_its_root(page, branched):
    page.goto(f"{branched}?at=4")

    expect(page.locator("#moment")).to_have_text("Move 3, abandoned")
    expect(page.get_by_label("Everything tried")).to_be_checked()
    page.keyboard.press("e")
    expect_version(page, 2)
    expect(page.get_by_label("Final line")).to_be_checked()


def test_on_a_phone_the_panels_open_one_at_a_time(new_page, won, axe):
    page = new_page(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    page.goto(won)
    expect_version(page, 1)

    page.get_by_role("button", name="Moves").tap()
    rows(page).nth(2).tap()
    expect_version(page, 3)
    page.get_by_role("button", name="More").tap()

    expect(page.get_by_role("button", name="Play on from here")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("listbox")).to_be_hidden()
    assert_fit_for_everyone(page, axe)


def test_ten_thousand_events_cost_only_the_rows_and_boards_in_view(server, page):
    player = server.player()
    game = player.move(player.move(player.deal("triple-canfield"), ["s"] * 5000), ["s"] * 5000)
    frames = []
    page.on("request", lambda request: "/frames" in request.url and frames.append(request.url))

    page.goto(f"/r/{player.share(game)}?at=9050")
    expect(page.locator("#moment")).to_have_text("Move 9,049 of 10,000")
    page.get_by_role("listbox").evaluate("(list) => list.scrollTop = list.scrollHeight / 2")

    expect(page.locator("#stop-5003")).to_contain_text(re.compile("Draw: |Turn the waste over"))
    assert rows(page).count() < 50
    assert len(frames) < 6


def test_a_board_that_fails_to_come_is_asked_for_again(page, won, expected_errors):
    expected_errors.append("ERR_FAILED")
    page.goto(won)
    expect_version(page, 1)

    page.route("**/frames*", lambda route: route.abort())
    page.get_by_role("slider").fill("130")
    expect(page.locator("#connection")).to_contain_text("Trying again")
    page.unroute("**/frames*")

    expect_version(page, 131)
    expect(page.locator("#connection")).to_be_empty()
