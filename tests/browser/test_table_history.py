"""Undo, redo and the timeline."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import hold


def seek(seat, version):
    slider = seat.page.get_by_role("slider", name="Timeline")
    slider.and_(seat.page.locator(f"[max='{seat.stored()['version'] - 1}']")).fill(str(version - 1))


def test_undo_and_redo_buttons_step_along_the_line(seat):
    seat.sit(moves=["t7-f1", "s"])
    expect(seat.button("Redo")).to_be_disabled()
    seat.button("Undo").click(click_count=2)
    seat.expect_board([])
    expect(seat.button("Undo")).to_be_disabled()
    seat.button("Redo").click()
    seat.expect_board(["t7-f1"])


@pytest.mark.parametrize(("undo", "redo"), [("Control+z", "Control+y"), ("Meta+z", "Meta+Shift+Z")])
def test_the_usual_keys_undo_and_redo(seat, undo, redo):
    seat.sit(moves=["t7-f1"]).page.keyboard.press(undo)
    seat.expect_board([])
    seat.page.keyboard.press(redo)
    seat.expect_board(["t7-f1"])


def test_looking_back_changes_nothing(seat):
    seek(seat.sit(moves=["t7-f1", "s", "s"]), 2)
    seat.expect_board(["t7-f1"])
    seat.tap("s")
    expect(seat.notice).to_contain_text("earlier position")
    seat.button("Back to now").click()
    seat.expect_board(["t7-f1", "s", "s"])
    assert seat.stored()["version"] == 4


def test_play_goes_on_from_an_abandoned_branch(seat):
    seat.sit(moves=["t7-f1"]).button("Undo").click()
    seat.settle().tap("s")
    seek(seat, 2)
    expect(seat.page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", "Move 1, on an abandoned branch"
    )
    seat.button("Play from here").click()
    seat.settle().tap("t4")
    seat.expect_board(["t7-f1", "t4-t1"])


def test_playing_on_from_a_finished_game_forks_it(seat):
    ended = seat.sit(moves=["t7-f1", "s"]).id
    seat.api(f"/games/{ended}/resign", expected_version=3)
    seek(seat.visit(f"/?game={ended}"), 2)
    seat.button("Play from here").click()
    expect(seat.notice).to_contain_text("new game")
    assert seat.stored()["forked_from"] == {"game": ended, "version": 2}
    seat.expect_board(["t7-f1"])


def test_a_game_of_10_000_events_is_scrubbed_through_with_no_network(seat):
    game = seat.sit(moves=["s"] * 5000).id
    seat.api(f"/games/{game}/moves", expected_version=5001, moves=["s"] * 5000)
    seat.visit(f"/?game={game}").expect_board(["s"] * 10_000)
    seat.page.context.set_offline(True)
    seat.page.get_by_role("slider").evaluate("""(slider) => {
      for (let stop = 9900; stop >= 1234; stop -= 7) {
        slider.value = stop;
        slider.dispatchEvent(new Event("input"));
      }
    }""")
    seat.expect_shown(["s"] * 1234)
    expect(seat.page.locator(".moment p")).to_have_text("Move 1,234Looking back")


def test_a_double_click_on_play_from_here_makes_one_game(seat):
    ended = seat.sit(moves=["t7-f1", "s"]).id
    seat.api(f"/games/{ended}/resign", expected_version=3)
    seek(seat.visit(f"/?game={ended}"), 2)
    release = hold(seat.page, "**/fork")
    seat.button("Play from here").dblclick()
    release()
    expect(seat.notice).to_contain_text("new game")
    assert len(seat.settle().games()) == 2
