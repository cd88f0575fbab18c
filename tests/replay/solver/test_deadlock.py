import pytest

from replay import deal
from replay.solver import solve
from replay.solver.budget import Budget
from replay.solver.deadlock import deadlocked
from replay.solver.packed import pack
from tests.replay.boards import board
from tests.replay.solver.endgames import boards_of, brute_force, endgame


def stuck(position, most=2_000):
    return deadlocked(pack(position), Budget(10**6, 600), most)


def test_a_card_over_both_its_places_and_a_lower_card_of_its_suit_is_a_deadlock():
    assert stuck(board("t1: (6H 6D 4S) 5S\ns: AS 2S 3S", "klondike"))


def test_one_place_in_the_stock_breaks_the_deadlock():
    assert not stuck(board("t1: (6H 4S) 5S\ns: 6D AS 2S 3S KS QH JS TH 9S 8H 7S", "klondike"))


def test_a_search_cut_short_shows_no_deadlock():
    assert not stuck(board("t1: (6H 6D 4S) 5S\ns: AS 2S 3S", "klondike"), most=0)


@pytest.mark.parametrize("variant", ["klondike", "klondike-draw-1"])
def test_no_position_of_a_winning_line_is_deadlocked(variant):
    for seed in range(25):
        moves = solve(deal(variant, seed), seconds=600, positions=1_000).moves or []
        for position in list(boards_of(deal(variant, seed), moves))[:-1:8]:
            assert not stuck(position, 200), seed


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["klondike", "klondike-draw-1"])
def test_brute_force_wins_no_deadlocked_endgame(variant):
    endgames = (endgame(variant, seed, 2 + seed % 6, spare=12) for seed in range(500))
    verdicts = [brute_force(position, most=500) for position in endgames if stuck(position)]
    assert "winnable" not in verdicts
    assert verdicts.count("lost") >= 50
