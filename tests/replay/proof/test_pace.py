import random

import pytest

from replay.proof.pace import pace_signals
from tests.paces import line_with_few_tableau_moves, played, quick_player, script

DEAL = "triple-canfield", "4"
LINE = line_with_few_tableau_moves(*DEAL)


def is_raised(timed_moves):
    return [signal.name for signal in pace_signals(played(*DEAL, timed_moves))] == ["pace"]


@pytest.mark.parametrize(("ms_a_move", "first_wait"), [(0, 0), (20, 0), (20, 3_600_000)])
def test_a_script_is_noticed_however_few_its_tableau_moves(ms_a_move, first_wait):
    assert sum("-t" in move for move in LINE) < 10
    assert is_raised(script(LINE, ms_a_move, first_wait))


def test_a_quick_player_who_drums_and_uses_auto_play_is_not():
    assert not is_raised(quick_player(*DEAL, LINE, random.Random(1)))


def test_the_hundreds_of_moves_of_the_first_releases_finish_are_not_judged():
    timed = list(quick_player(*DEAL, LINE, random.Random(1), first_release=True))
    brisk = [(move, 320 if ms > 70 else 0) for move, ms in timed]

    assert sum(ms == 0 for _, ms in timed) > 100
    assert not is_raised(brisk)


def test_drumming_on_the_stock_is_no_choice():
    assert not is_raised(script(["s"] * 300, 0))
