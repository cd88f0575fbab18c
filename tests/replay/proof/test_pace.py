import random

import pytest

from replay.proof import daily
from replay.proof.pace import pace_signals
from tests.amateur import winning_lines
from tests.paces import as_received, line_with_few_tableau_moves, played, quick_player, script

DEAL = "triple-canfield", "4"
LINE = line_with_few_tableau_moves(*DEAL)
BUILDING = winning_lines(*DEAL, 1)[0]
HONEST = list(quick_player(*DEAL, BUILDING, random.Random(1)))
RANKED = {"daily": daily.terms(DEAL[0], "1970-01-01", DEAL[1], ranked=True)}


def is_raised(timed_moves, **origin):
    return [signal.name for signal in pace_signals(played(*DEAL, timed_moves, **origin))] == ["pace"]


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


def all_at_once(timed_moves):
    """As they are stored when they arrive together, and their own times are ignored."""
    moves, delays = zip(*timed_moves, strict=True)
    return script(moves, 0, first_wait=sum(delays))


@pytest.mark.parametrize("round_trip_ms", [20, 250, 3000])
def test_a_ranked_game_on_a_slow_line_raises_nothing(round_trip_ms):
    assert not is_raised(as_received(*DEAL, HONEST, round_trip_ms), **RANKED)


def test_moves_that_arrive_together_share_the_wait_before_them():
    assert not is_raised(all_at_once(HONEST))
    assert is_raised(script(BUILDING, 0, first_wait=3000))


def test_moves_that_waited_behind_a_stuck_request_share_its_wait():
    (stuck, wait), (second, _), *rest = all_at_once(HONEST[:-60])

    assert not is_raised([(stuck, wait), (second, 50), *rest], **RANKED)


def test_a_secret_deal_that_is_won_without_waiting_for_its_cards_is_noticed_after_any_wait():
    assert is_raised(all_at_once(HONEST), **RANKED)
    assert not is_raised(script(BUILDING, 0, first_wait=2 * daily.DAY_MS), **RANKED)


def test_moves_that_could_not_be_dated_before_their_deal_are_not_judged():
    assert not is_raised([(move, 0) for move in BUILDING])
