"""What the player saw is what is stored, or the page says what it dropped."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.seat import cut_off, hold, line_of, lose_one_answer

# Its piles start with AH AD 7C AH TS JS 6H.
DEAL_A = ("triple-canfield", "459044301")


@pytest.fixture(autouse=True)
def _failed_requests_are_expected(expected_errors):
    expected_errors.append("Failed to load resource")


def test_an_illegal_drop_is_never_shown_so_undo_takes_back_what_was(seat):
    reconnect = cut_off(seat.sit(*DEAL_A).page)
    dealt = seat.shown()
    seat.drag("t7-t3")
    moved = seat.shown()
    seat.drag("t5-t6")
    expect(seat.notice).to_have_text("The 10 of spades can't go there.")
    assert seat.shown() == moved != dealt
    seat.button("Undo").click()
    assert seat.shown() == dealt
    seat.button("Redo").click()
    assert seat.shown() == moved
    reconnect()
    seat.expect_board(["t7-t3"], *DEAL_A)


def test_a_tap_on_a_card_that_nobody_has_seen_does_nothing(seat):
    reconnect = cut_off(seat.sit("klondike", "1", ["s"] * 4).page)
    seat.tap("s")
    for _ in range(2):
        seat.pause().tap("w")
    expect(seat.notice).to_contain_text("Not played")
    expect(seat.connection).to_contain_text("1 move kept")
    reconnect()
    assert seat.stored_moves() == ["s"] * 5


def test_an_undo_stays_with_the_move_that_it_was_shown_on(seat):
    reconnect = cut_off(seat.sit().page)
    seat.tap("t7")
    # The reserve's 2D has filled the space, where the server has yet to judge it.
    assert seat.shown()["t7"]["cards"] == ["2D"]
    seat.pause().tap("t7")
    expect(seat.notice).to_contain_text("The 2 of diamonds wasn't played")
    seat.button("Undo").click()
    seat.tap("t4")
    reconnect()
    assert seat.stored_moves() == ["t7-f1", "t4-t1"]
    seat.expect_board(["t4-t1"])


def test_an_undo_whose_board_is_not_at_hand_does_nothing(seat):
    seat.page.route("**/frames?*", lambda route: route.abort())
    seat.sit(moves=["s"] * 3).button("Undo").click()
    expect(seat.notice).to_contain_text("Not done")
    assert seat.stored()["rewinds"] == 0


def test_of_two_tabs_offline_the_second_names_what_it_dropped_even_after_a_reload(seat):
    other = seat.sit().second_tab()
    reconnect, _ = cut_off(seat.page), cut_off(other.page)
    other.tap("t4")
    other.tap("s", times=4)
    seat.tap("t7")
    game = other.id
    other.page.close()
    reconnect()
    seat.settle().page.reload()
    expect(seat.dropped).to_contain_text(
        "5 moves weren't made: 3 of diamonds from pile 4 to pile 1; Draw from the stock (4 times)."
    )
    assert (seat.id, seat.stored_moves()) == (game, ["t7-f1"])
    seat.tap("s")
    expect(seat.dropped).to_be_visible()
    seat.button("OK").click()
    expect(seat.dropped).to_be_empty()


def test_moves_that_two_tabs_both_send_are_stored_once(seat):
    reconnect = cut_off(seat.sit().page)
    seat.tap("t7")
    seat.tap("s", times=2)
    seat.button("Undo").click()
    seat.second_tab().expect_board(["t7-f1", "s"])
    seat.tap("s", times=2)
    reconnect()
    seat.expect_board(["t7-f1", "s", "s", "s"])
    assert seat.stored()["version"] == 7
    expect(seat.dropped).to_be_empty()


def test_a_hint_elsewhere_discards_nothing(seat):
    reconnect = cut_off(seat.sit().page)
    seat.tap("t7")
    seat.tap("s", times=5)
    seat.button("Undo").click()
    seat.api(f"/games/{seat.id}/hint", expected_version=1)
    reconnect()
    seat.expect_board(["t7-f1", *["s"] * 4])
    expect(seat.page.locator("#notices")).to_have_text("", use_inner_text=True)


def test_moves_left_in_a_game_that_is_not_on_the_table_are_sent_too(seat):
    left = seat.sit().id
    reconnect = cut_off(seat.page)
    seat.tap("t7")
    seat.page.goto("about:blank")
    reconnect()
    with seat.page.expect_response(f"**/{left}/moves"):
        seat.sit("canfield")
    assert seat.visit(f"/?game={left}").stored_moves() == ["t7-f1"]


def test_a_listener_that_throws_stops_no_move(seat, expected_errors):
    expected_errors.append("The page has no #(announcer|home)")
    seat.sit().page.evaluate("document.querySelectorAll('#announcer, #home').forEach((e) => e.remove())")
    seat.tap("t7")
    seat.settle().tap("s")
    assert seat.stored_moves() == ["t7-f1", "s"]


def fail_moves(page, status, code):
    asked = []
    problem = {"code": code, "detail": "No."}
    page.route("**/moves", lambda route: (asked.append(route), route.fulfill(status=status, json=problem)))
    return asked


def test_a_server_s_fault_is_not_retried_and_the_moves_can_be_discarded(seat):
    asked = fail_moves(seat.sit().page, 500, "internal_error")
    seat.tap("t7")
    expect(seat.connection).to_contain_text("1 move kept, but not stored. The server has a fault.")
    seat.page.reload()
    expect(seat.connection).to_contain_text("The server has a fault.")
    seat.page.wait_for_timeout(1000)
    assert len(asked) == 2
    seat.button("Discard").click()
    seat.expect_board([])
    seat.page.reload()
    expect(seat.settle().connection).to_be_empty()


def test_moves_are_kept_through_a_fault_that_passes(seat):
    fail_moves(seat.sit().page, 500, "internal_error")
    seat.tap("t7")
    expect(seat.button("Try again")).to_be_visible()
    seat.page.unroute("**/moves")
    seat.button("Try again").click()
    assert seat.stored_moves() == ["t7-f1"]


@pytest.mark.parametrize("someone_else", [False, True])
def test_moves_are_kept_while_the_browser_is_not_their_player_s(seat, someone_else):
    context, game = seat.sit().page.context, seat.id
    cookies = context.cookies()
    context.clear_cookies()
    if someone_else:
        seat.api("/players")
    seat.tap("t7")
    expect(seat.connection).to_contain_text("1 move kept, but not stored.")
    context.clear_cookies()
    context.add_cookies(cookies)
    assert seat.visit(f"/?game={game}").stored_moves() == ["t7-f1"]


def test_resigning_offline_is_refused_at_once_and_not_done_later(seat):
    reconnect = cut_off(seat.sit().page)
    seat.choose("Resign")
    seat.button("Resign").click()
    expect(seat.notice).to_contain_text("can't be reached")
    reconnect()
    seat.pause().tap("s")
    assert (seat.stored_moves(), seat.stored()["status"]) == (["s"], "playing")


def test_a_resignation_whose_answer_is_lost_is_shown(seat):
    lose_one_answer(seat.sit().page, "**/resign")
    seat.choose("Resign")
    seat.button("Resign").click()
    expect(seat.page.locator("#over")).to_be_visible()


def test_a_move_made_while_a_hint_is_awaited_is_kept_and_the_hint_is_not_shown(seat):
    answers = []
    seat.sit().page.route("**/hint", lambda route: answers.append((route, route.fetch())))
    seat.button("Hint").click()
    seat.button("Show the hint").click()
    while not answers:
        seat.pause()
    seat.tap("t7")
    route, response = answers[0]
    route.fulfill(response=response)
    assert seat.stored_moves() == ["t7-f1"]
    expect(seat.page.locator(".hinted")).to_have_count(0)


def test_finish_is_not_asked_for_behind_a_move_that_has_made_it_a_matter_of_choice(seat):
    line = line_of("klondike", "2")[:-1]
    asked = []
    seat.sit("klondike", "2", line).page.route("**/finish", lambda route: asked.append(route))
    seat.page.route("**/undo", lambda route: route.fulfill(json=route.fetch().json() | {"can_finish": False}))
    seat.page.evaluate("for (const id of ['undo', 'finish']) document.getElementById(id).click()")
    expect(seat.notice).to_contain_text("more to decide")
    assert asked == []


def test_a_tap_does_not_send_to_the_tableau_a_card_that_may_follow_one_home(seat):
    release = hold(seat.sit("klondike", "2", line_of("klondike", "2")[:118]).page, "**/moves")
    seat.tap("t1")
    seat.tap("t7")
    expect(seat.notice).to_contain_text("wasn't played")
    release()
    seat.settle().pause().tap("t7")
    assert seat.stored_moves()[118:] == ["t1-f4", "t7-f4"]


def test_what_the_page_of_release_1_0_left_waiting_is_sent_or_named(seat):
    game = seat.sit().id
    queen = {"kind": "play", "from": "t7", "size": 1, "card": "QS"}
    three = {"kind": "play", "from": "t4", "size": 1, "card": "3D"}
    old = {
        "parcel": {"version": 1, "actions": [queen], "moves": ["t7-f1"]},
        "waiting": [{"kind": "draw"}, three, {"kind": "undo"}],
    }
    seat.page.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"canfield.outbox.{game}", json.dumps(old)])
    seat.page.reload()
    expect(seat.dropped).to_contain_text("2 moves weren't made: 3 of diamonds from pile 4; Undo.")
    assert seat.stored_moves() == ["t7-f1", "s"]
    seat.page.reload()
    expect(seat.settle().dropped).to_be_empty()
