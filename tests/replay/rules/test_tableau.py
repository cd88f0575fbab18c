import pytest

from replay import IllegalMove, legal_moves, play
from tests.replay.boards import board


def test_king_goes_on_ace_in_the_tableau():
    assert play(board("t1: AH \n w: KS"), "w-t1").tableau[0] == ("AH", "KS")


def test_the_base_rank_is_built_on_like_any_other():
    assert play(board("t1: 7H \n w: 6S", base="7"), "w-t1").tableau[0] == ("7H", "6S")


def test_colours_must_alternate():
    reason = "The 9 of spades can't go on the 10 of clubs: colours must alternate."
    with pytest.raises(IllegalMove, match=reason):
        play(board("t1: TC \n w: 9S"), "w-t1")


def test_piles_build_down():
    with pytest.raises(IllegalMove, match="piles build down, so it takes a 9"):
        play(board("t1: TC \n w: JH"), "w-t1")


def test_any_part_of_a_run_moves_if_its_deepest_card_fits():
    after = play(board("t1: 9H 8S 7D 6C \n t2: 9D"), "t1-t2x3")

    assert after.tableau[:2] == (("9H",), ("9D", "8S", "7D", "6C"))


def test_a_long_pile_offers_every_run_that_fits():
    run = "8S 7D 6C 5D 4C 3D 2C AD KC QD JC TD 9C 8D 7C 6D 5C 4D 3C 2D AC KD QC JD TC 9D 8C"
    moves = legal_moves(board(f"t1: {run} \n t2: 9H", "triple-canfield"))

    assert sorted(move for move in moves if move.startswith("t1-t2")) == ["t1-t2", "t1-t2x27"]


def test_an_emptied_pile_takes_the_top_of_the_reserve_in_the_same_move():
    after = play(board("t1: 8S \n t2: 9D \n r: 2C 5H"), "t1-t2")

    assert (after.tableau[0], after.reserve) == (("5H",), ("2C",))


@pytest.mark.parametrize("move", ["w-t4", "f1-t4", "t1-t4", "t1-t4x2"])
def test_anything_fills_a_space_once_the_reserve_is_empty(move):
    assert play(board("t1: 9H 8S \n w: 4C \n f1: AD"), move).tableau[3]


def test_only_the_top_card_of_the_reserve_moves():
    with pytest.raises(IllegalMove, match="Only the top card of the reserve"):
        play(board("t1: 9D \n r: 8S 7H"), "r-t1x2")
