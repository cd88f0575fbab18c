import pytest

from replay import BadNotation, IllegalMove, play
from replay.rules.reducer import stored_form
from tests.replay.boards import board

START = board("t1: 8S 7D \n t2: 9H \n t3: 8C \n w: AC")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(" S ", "s"), ("T1 - T2 X2", "t1-t2x2"), ("t1-t3x1", "t1-t3"), ("W-F", "w-f1"), ("w-f3\r\n", "w-f3")],
)
def test_case_spaces_x1_and_a_bare_f_are_accepted(typed, stored):
    assert stored_form(START, typed) == stored
    assert play(START, typed) == play(START, stored)


@pytest.mark.parametrize(
    "typed", ["", "ss", "t1", "t0-t1", "t1-w", "t1-r", "f-t1", "t1-t2x0", "t\u0661-t2", "\0"]
)
def test_what_cannot_be_read_is_bad_notation(typed):
    with pytest.raises(BadNotation):
        play(START, typed)


@pytest.mark.parametrize("move", ["t9-t1", "t1-t9", "w-f5", "t1-t2x9", "t1-t1", "r-t1", "t1-f1x2"])
def test_what_can_be_read_but_not_done_is_illegal(move):
    with pytest.raises(IllegalMove):
        play(START, move)
