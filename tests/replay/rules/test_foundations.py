import pytest

from replay import IllegalMove, legal_moves, play
from replay.rules.reducer import stored_form
from tests.replay.boards import board

SPADES = "5S 6S 7S 8S 9S TS JS QS KS AS 2S 3S"


def test_a_foundation_starts_with_the_base_rank_and_not_an_ace():
    start = board("t1: 5H \n t2: AC", base="5")

    assert play(start, "t1-f3").foundations[2] == ("5H",)
    with pytest.raises(IllegalMove, match="that takes a 5"):
        play(start, "t2-f3")


def test_ace_goes_on_king_on_a_foundation():
    assert play(board("f1: QS KS \n w: AS", base="Q"), "w-f1").foundations[0] == ("QS", "KS", "AS")


def test_a_foundation_builds_in_suit():
    with pytest.raises(IllegalMove, match="needs the 2 of spades"):
        play(board("f1: AS \n w: 2C"), "w-f1")


def test_a_foundation_holds_thirteen_cards():
    with pytest.raises(IllegalMove, match="it is complete"):
        play(board(f"f1: {SPADES} 4S \n w: 5S", "triple-canfield", base="5"), "w-f1")


def test_the_top_card_may_come_back_to_the_tableau():
    assert play(board("f1: AS 2S \n t1: 3H"), "f1-t1").tableau[0] == ("3H", "2S")


def test_no_card_moves_between_foundations():
    with pytest.raises(IllegalMove, match="from one foundation to another"):
        play(board("f1: AS \n t1: 9H"), "f1-f2")


def test_a_base_card_has_a_move_for_each_empty_foundation():
    moves = legal_moves(board("f1: 5S \n w: 5H", "triple-canfield", base="5"))

    assert [move for move in moves if move.startswith("w-f")] == [f"w-f{n}" for n in range(2, 13)]


def test_a_bare_f_is_the_lowest_foundation_that_takes_the_card():
    assert stored_form(board("f1: AH \n f2: AS \n f3: AS \n w: 2S", "triple-canfield"), "w-f") == "w-f2"


def test_no_move_follows_the_win():
    won = play(board(f"f1: {SPADES} \n t1: 4S", base="5"), "t1-f1")

    assert won.won
    assert legal_moves(won) == []
    with pytest.raises(IllegalMove, match="won"):
        play(won, "f1-t1")
