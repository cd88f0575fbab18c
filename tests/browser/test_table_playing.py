"""Taps and drags. Deal 1 starts with 4S 2C AD 3D QC TH QS in its piles and the JS on a foundation."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat, line_of
from tests.vectors import winning_line

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def phone(new_page, server):
    return Seat(new_page(**PHONE, reduced_motion="reduce"), server.url)


def touch(page, *points):
    """One finger, down on the first point and up on the last."""
    screen = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_whole_game_of_triple_canfield_is_won_through_the_page(seat):
    line = winning_line("triple-canfield", "1")
    seat.visit("/?variant=triple-canfield&seed=1")
    for move, repeats in groupby(line):
        if move == "s":
            seat.tap("s", times=len(list(repeats)))
        else:
            for _ in repeats:
                seat.settle().drag(move)

    expect(seat.page.get_by_role("dialog", name="You won!")).to_contain_text("Your first win")
    expect(seat.page.locator("#win-moves")).to_have_text(str(len(line)))
    assert seat.stored_moves() == line
    seat.expect_board(line)


def test_a_click_sends_a_card_to_its_best_place(seat):
    seat.sit().tap("t7")
    seat.expect_board(["t7-f1"])


def test_a_click_on_a_covered_card_moves_its_run(seat):
    opening = winning_line()[:4]
    seat.sit(moves=opening).tap("t2", size=2)
    seat.expect_board([*opening, "t2-t1x2"])


def test_a_double_click_plays_one_card(seat):
    seat.sit(moves=["t7-f1", "t4-t1"])
    x, y = seat.grip("t7")
    mouse = seat.page.context.new_cdp_session(seat.page)
    now = seat.page.evaluate("Date.now() / 1000")
    for clicks in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": clicks}
            mouse.send("Input.dispatchMouseEvent", event | {"timestamp": now + clicks / 10})
        seat.settle()
    assert len(seat.stored_moves()) == 3
    expect(seat.notice).to_be_empty()


def test_a_card_with_no_move_stays_and_says_so(seat):
    seat.sit().tap("t5")
    expect(seat.notice).to_have_text("The Queen of clubs has nowhere to go.")
    assert seat.stored_moves() == []


@pytest.mark.smoke
def test_a_drag_shows_where_the_card_may_land(seat):
    seat.sit().carry("t2-t4")
    expect(seat.page.locator(".target")).to_have_attribute("data-card", "3D")
    seat.page.mouse.up()
    seat.expect_board(["t2-t4"])
    expect(seat.page.locator(".target")).to_have_count(0)


def test_a_drop_on_any_foundation_finds_the_one_that_fits(seat):
    seat.sit().drag("t7-f9")
    assert seat.stored_moves() == ["t7-f1"]


def test_a_refused_drop_slides_back_and_says_why(seat, expected_errors):
    expected_errors.append("422")
    home = seat.sit().grip("t5")
    seat.drag("t5-t1")
    expect(seat.notice).to_contain_text("The Queen of clubs can't go on the 4 of spades")
    seat.expect_board([])
    assert seat.grip("t5") == home


def test_a_drop_on_the_bare_table_is_no_move(seat):
    home = seat.sit().grip("t7")
    seat.carry("t7-f1")
    seat.page.mouse.move(5, 700)
    seat.page.mouse.up()
    assert (seat.stored_moves(), seat.grip("t7")) == ([], home)


def test_a_finger_taps_and_drags(phone):
    phone.sit().page.touchscreen.tap(*phone.grip("s"))
    (x, y), end = phone.settle().grip("t4"), phone.grip("t1")
    touch(phone.page, (x, y), (x - 30, y + 10), end)
    phone.expect_board(["s", "t4-t1"])


def test_a_shaky_tap_is_a_tap(phone):
    x, y = phone.sit().grip("t7")
    touch(phone.page, (x, y), (x - 16, y + 4), (x - 7, y + 6))
    phone.expect_board(["t7-f1"])


def test_cards_in_flight_let_taps_through_and_all_come_to_rest(new_page, server):
    seat = Seat(new_page(), server.url).sit(moves=["s"])
    home = seat.grip("w")
    seat.tap("s", times=42)
    seat.expect_board(["s"] * 43)
    seat.page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    assert seat.grip("w") == home


def turn_on_safe_moves(seat):
    seat.choose("Options")
    seat.page.get_by_label("Play safe cards automatically").check()
    seat.page.keyboard.press("Escape")


def test_safe_cards_go_up_by_themselves_but_never_after_an_undo(seat):
    turn_on_safe_moves(seat.sit())
    line = line_of("klondike", "2")[:62]
    seat.page.clock.install()
    seat.sit("klondike", "2", line[:59]).drag(line[59])
    expect(seat.page.locator("#moves")).to_have_text("62")
    assert seat.stored_moves() == line

    seat.button("Undo").click()
    seat.settle().page.clock.run_for(2000)
    seat.page.reload()
    seat.settle().page.clock.run_for(2000)
    game = seat.stored()
    assert (game["line_length"], game["can_redo"], bool(game["safe_moves"])) == (61, True, True)
