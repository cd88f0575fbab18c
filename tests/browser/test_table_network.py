"""Whatever happens to the network, a move is stored once."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat, hold, lose_one_answer
from tests.servers import Server


@pytest.fixture(autouse=True)
def _failed_requests_are_expected(expected_errors):
    expected_errors.append("Failed to load resource")


def test_cards_move_before_the_server_answers(seat):
    release = hold(seat.sit().page, "**/moves")
    seat.tap("t7")
    seat.tap("s")
    seat.tap("t4")
    shown = seat.shown()
    assert (shown["f1"]["cards"][-1], shown["s"]["size"], shown["t1"]["cards"]) == ("QS", 119, ["4S", "3D"])
    release()
    seat.expect_board(["t7-f1", "s", "t4-t1"])


def test_undo_shows_before_the_server_answers(seat):
    seat.sit().tap("t7")
    release = hold(seat.settle().page, "**/undo")
    seat.button("Undo").click()
    assert seat.shown()["t7"]["cards"] == ["QS"]
    release()
    seat.expect_board([])


def test_ten_fast_taps_are_ten_draws_with_200_ms_on_every_request(seat):
    network = seat.sit().page.context.new_cdp_session(seat.page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    seat.tap("s", times=10)
    assert seat.stored_moves() == ["s"] * 10
    seat.expect_board(["s"] * 10)


def test_moves_made_offline_are_sent_when_the_connection_is_back(seat):
    seat.sit().page.context.set_offline(True)
    seat.tap("t7")
    seat.tap("s", times=2)
    expect(seat.connection).to_contain_text("3 moves kept")
    seat.page.context.set_offline(False)
    assert seat.stored_moves() == ["t7-f1", "s", "s"]
    expect(seat.connection).to_be_empty()


def test_a_lost_answer_doubles_no_move_and_loses_none_behind_it(seat):
    lose_one_answer(seat.sit().page, "**/moves")
    seat.tap("s", times=3)
    assert seat.stored_moves() == ["s"] * 3
    seat.expect_board(["s"] * 3)
    expect(seat.notice).to_be_empty()


def test_a_lost_answer_doubles_no_undo(seat):
    lose_one_answer(seat.sit(moves=["s"] * 3).page, "**/undo")
    seat.button("Undo").click()
    seat.expect_board(["s"] * 2)
    assert seat.stored()["rewinds"] == 1


def test_an_overloaded_server_is_asked_again(seat):
    busy = {"code": "unavailable", "detail": "Try again."}
    seat.sit().page.route("**/moves", lambda route: route.fulfill(status=503, json=busy), times=2)
    seat.tap("t7")
    assert seat.stored_moves() == ["t7-f1"]


def test_moves_go_one_by_one_once_batches_are_refused(seat):
    refused = []

    def refuse_batches(route):
        if len(route.request.post_data_json["moves"]) == 1:
            return route.fallback()
        refused.append(route)
        limited = {"code": "rate_limited", "detail": "Too many."}
        return route.fulfill(status=429, json=limited, headers={"Retry-After": "3600"})

    seat.sit().page.route("**/moves", refuse_batches)
    seat.page.route("**/moves", cut_off := lambda route: route.abort())
    seat.tap("s", times=3)
    expect(seat.connection).to_contain_text("3 moves kept")
    seat.page.unroute("**/moves", cut_off)
    assert (seat.stored_moves(), len(refused)) == (["s"] * 3, 1)


@pytest.mark.parametrize("arrived", [False, True])
def test_unanswered_moves_outlast_a_reload(seat, arrived):
    seat.sit().page.route("**/moves", lambda route: (arrived and route.fetch(), route.abort()))
    seat.page.route("**/events?*", lambda route: route.abort())
    seat.tap("s", times=3)
    expect(seat.connection).to_contain_text("3 moves kept")
    seat.page.goto("about:blank")
    seat.page.unroute_all(behavior="ignoreErrors")
    assert seat.visit().stored_moves() == ["s"] * 3


def test_play_goes_on_across_a_server_restart(page, tmp_path):
    with Server(tmp_path, workers=1) as server:
        seat = Seat(page, server.url).sit(moves=["t7-f1"])
        server.kill()
        seat.tap("s", times=2)
        expect(page.locator("#connection")).to_contain_text("Reconnecting")
        server.start()
        assert seat.stored_moves() == ["t7-f1", "s", "s"]
        page.close()


def test_two_tabs_take_turns_at_one_game(seat):
    seat.sit()
    other = Seat(seat.page.context.new_page(), seat.origin).visit()
    other.tap("t7")
    seat.expect_board(["t7-f1"])
    seat.tap("s")
    other.expect_board(["t7-f1", "s"])
    assert seat.stored_moves() == ["t7-f1", "s"]


def test_a_move_meant_for_a_board_that_is_gone_is_not_made(seat):
    release = hold(seat.sit().page, "**/moves")
    seat.tap("t2")
    seat.api(f"/games/{seat.id}/moves", expected_version=1, moves=["t4-t1"])
    release()
    expect(seat.dropped).to_contain_text("1 move wasn't made: 2 of clubs from pile 2 to pile 4.")
    seat.expect_board(["t4-t1"])
