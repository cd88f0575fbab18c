import pytest

from replay import IllegalMove, play
from tests.replay.boards import board


def test_the_tableau_does_not_wrap():
    with pytest.raises(IllegalMove, match="nothing goes on an Ace"):
        play(board("t1: AH \n w: KS", "klondike"), "w-t1")


def test_only_a_king_or_its_run_fills_a_space():
    start = board("t1: (2C) KS QH", "klondike")

    assert play(start, "t1-t2x2").tableau[1] == ("KS", "QH")
    with pytest.raises(IllegalMove, match="only a King can"):
        play(start, "t1-t2")


def test_an_uncovered_card_turns_up_in_the_same_move():
    assert play(board("t1: (2C 9H) AS", "klondike"), "t1-f1").face_up(0) == ("9H",)


def test_a_face_down_card_does_not_move_even_if_it_fits():
    with pytest.raises(IllegalMove, match="only 1 face-up card"):
        play(board("t1: (9H) 8S \n t2: TC", "klondike"), "t1-t2x2")
