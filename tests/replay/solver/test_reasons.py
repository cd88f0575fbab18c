import pytest

from replay.solver.reasons import reason_for
from tests.replay.boards import board


@pytest.mark.parametrize(
    ("drawing", "moves", "reason"),
    [
        ("r: 2C 9C\nt1: 5H\nt2: 6S", "t1-t2", "Frees the reserve's 9♣"),
        ("r: 2C 9C\nt1: TH", "r-t1", "Plays the reserve's 9♣ and shows the card under it"),
        ("r: 9C\nt1: TH", "r-t1", "Plays the reserve's 9♣"),
        ("r: 2C 9C\nw: TH\nt1: JS", "w-t1 r-t1", "Makes a place for the reserve's 9♣"),
        ("t1: 9C\nt2: (2C) 8H", "t2-t1", "Turns up a card in pile 2"),
        ("t1: 5H\nt2: 6S\nw: TD", "t1-t2 w-t1", "Makes a space for the 10♦"),
        ("t1: 5H\nt2: 6S", "t1-t2", "Empties pile 1"),
        ("t1: AS KH\nt2: AC", "t1-t2 t1-f1", "Uncovers the A♠"),
        ("w: AS 5H\nt1: 6S", "w-t1 w-f1", "Uncovers the A♠ in the waste"),
        ("w: 5H\nt1: 6S", "w-t1", "Brings the 5♥ into play"),
        ("t1: AS\nt2: 2S", "t1-f1 t2-f1", "Sends the A♠ home, so that the 2♠ can follow"),
        ("t1: 2H AS", "t1-f1", "Sends the A♠ home"),
        ("t1: AS", "t1-f1", "Wins the game"),
        ("w: 2C 3C AH", "s s w-f1", "Turn the waste over, then draw once to reach the A♥"),
    ],
)
def test_a_move_is_explained_by_what_it_gains_or_prepares(drawing, moves, reason):
    assert reason_for(board(drawing), moves.split()) == reason


def test_draws_are_counted_only_to_a_card_that_has_been_seen():
    first_pass = board("s: 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC 3H\nt1: 4S")
    moves = ["s", "s", "s", "s", "w-t1"]

    assert reason_for(first_pass._replace(redealt=True), moves) == "Draw 4 times to reach the 3♥"
    assert reason_for(first_pass, moves) == "Draw to see more of the stock"
