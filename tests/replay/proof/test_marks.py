"""What makes a game worth a closer look, at each of the limits that the manual gives."""

import pytest

from replay.proof.findings import CoachsGame, Evidence, RankedWin, Signal
from replay.proof.marks import marks_of

NEW, OLD = "under an hour", "under a day"


def win(moves, age=OLD, looks=0, coach=None):
    return Evidence(moves, 0, 147, 0, 0, RankedWin(200, coach, None, age, looks))


@pytest.mark.parametrize(
    ("evidence", "names"),
    [
        (None, []),
        (Evidence(90, 20, 147, 48, 0), []),
        (Evidence(90, 20, 147, 49, 0), ["peeking"]),
        (win(231), []),
        (win(230), ["length"]),
        (win(231, NEW), []),
        (win(230, NEW), ["length", "player_age"]),
        (win(231, looks=1), []),
        (win(250, NEW, looks=1), ["length", "earlier_looks", "player_age"]),
        (win(251, NEW, looks=1), []),
    ],
)
def test_a_fact_is_marked_from_its_limit_on(evidence, names):
    assert [mark.name for mark in marks_of(evidence, [])] == names


def test_the_marks_say_what_stands_out():
    marks = marks_of(win(221, looks=100, coach=CoachsGame(True, 300)), [Signal("pace", "Too fast.")])

    assert [mark.detail for mark in marks] == [
        "Its moves are within 11% of those of a program that sees every card, and fewer than the coach's "
        "without peeking.",
        "100 or more other attempts had seen most of the deal and stopped before this one began.",
        "It raises 1 signal.",
    ]
