from functools import reduce

import pytest

from replay import IllegalMove, play, visible
from tests.replay.boards import board

FIVE = board("s: 2C 3C 4C 5C 6C \n t1: 5H")


def after(moves):
    return reduce(play, moves.split(), FIVE)


def test_a_draw_leaves_the_third_card_on_top():
    assert visible(after("s"))["waste"] == {"size": 3, "cards": ["2C", "3C", "4C"]}


def test_the_last_draw_takes_what_is_left():
    assert visible(after("s s"))["waste"] == {"size": 5, "cards": ["4C", "5C", "6C"]}


def test_a_redeal_is_a_move_of_its_own_and_draws_nothing():
    view = visible(after("s s s"))

    assert (view["stock"]["size"], view["waste"]["size"]) == (5, 0)


def test_a_redeal_does_not_reverse_the_stock():
    assert after("s s s s").waste == ("2C", "3C", "4C")


def test_a_card_played_from_the_waste_regroups_the_next_pass():
    assert after("s w-t1 s s s").waste == ("2C", "3C", "5C")


def test_there_is_no_draw_when_stock_and_waste_are_empty():
    with pytest.raises(IllegalMove, match="nothing to draw"):
        play(board("t1: 5H"), "s")


ONE_AT_A_TIME = board("s: 2C 3C 4C \n t1: 3H", "klondike-draw-1")


@pytest.mark.parametrize(
    ("moves", "waste"),
    [("s", "2C"), ("s s", "2C 3C"), ("s s s s", ""), ("s s s s s", "2C"), ("s w-t1 s s s s", "3C")],
)
def test_klondike_draw_1_takes_one_card_at_a_time(moves, waste):
    assert visible(reduce(play, moves.split(), ONE_AT_A_TIME))["waste"]["cards"] == waste.split()
