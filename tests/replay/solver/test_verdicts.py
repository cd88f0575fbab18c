"""A verdict is checked by the reducer alone: a win by playing it, a loss by trying every move."""

import csv
import gc
import pickle
from collections import Counter

import pytest

from replay import VARIANTS, deal, legal_moves, play
from replay.solver import search, solve
from replay.solver.packed import key
from tests.replay.boards import board
from tests.replay.solver.endgames import brute_force, endgame, wander, wins
from tests.vectors import FOLDER

NO_CLOCK = 600


def settle(position, positions=20_000):
    return solve(position, seconds=NO_CLOCK, positions=positions)


@pytest.mark.parametrize("piles", [3, *(pytest.param(piles, marks=pytest.mark.slow) for piles in (None, 2))])
@pytest.mark.parametrize("variant", VARIANTS)
def test_small_endgames_have_the_verdict_of_brute_force(variant, piles):
    confirmed = Counter()
    for seed in range(200):
        position = endgame(variant, seed, piles, spare=7 + seed % 5)
        verdict, moves, _ = settle(position, 50_000)
        if verdict == "winnable":
            assert wins(position, moves), seed
            confirmed[verdict] += 1
        else:
            truth = brute_force(position, most=1_000)
            assert truth in (verdict, "unknown"), seed
            confirmed[truth] += 1
    assert min(confirmed["winnable"], confirmed["lost"]) >= 10


@pytest.mark.parametrize("variant", ["canfield", "klondike", "klondike-draw-1"])
def test_no_move_leads_from_a_lost_game_to_a_winnable_one(variant):
    games = (wander(deal(variant, seed), seed, 20 + 2 * seed) for seed in range(60))
    lost = [position for position in games if settle(position, 300).verdict == "lost"]
    assert len(lost) >= 10
    for position in lost:
        for move in legal_moves(position):
            assert settle(play(position, move), 1_000).verdict != "winnable"


@pytest.mark.parametrize("variant", ["canfield", "klondike"])
@pytest.mark.slow
def test_no_verdict_contradicts_solvitaire(variant):
    with (FOLDER / "verdicts.tsv").open() as table:
        known = [row for row in csv.DictReader(table, delimiter="\t") if row["variant"] == variant]
    agreed = 0
    for row in known:
        position = deal(variant, row["seed"])
        verdict, moves, _ = settle(position, 3_000)
        assert {verdict, row["verdict"]} != {"winnable", "lost"}, row
        assert moves is None or wins(position, moves)
        agreed += verdict == row["verdict"] != "unknown"
    assert agreed >= 120


@pytest.mark.parametrize("variant", ["triple-canfield", "three-demons"])
def test_three_deck_deals_are_won(variant):
    for seed in range(15):
        assert wins(deal(variant, seed), settle(deal(variant, seed)).moves)


def test_a_won_board_needs_no_moves():
    assert settle(board("t1:")) == ("winnable", [], 0)


def test_a_move_in_a_later_pass_of_the_stock_is_found():
    # Nothing left in this pass can be played. After the redeal the Ace is the third card.
    position = board("w: 3C 2C AC 6C\ns: 5C 4C", "klondike")
    assert legal_moves(position) == legal_moves(play(position, "s")) == ["s"]
    assert settle(position).moves[:4] == ["s", "s", "s", "w-f1"]


def test_a_card_that_no_pass_brings_to_the_top_loses_the_game():
    assert settle(board("s: AC 2C 3C 4C", "klondike")).verdict == "lost"


def test_a_card_comes_back_from_its_foundation_when_the_win_needs_it():
    position = board("f1: AH 2H 3H 4H\nt1: (4S 2S AS) 3S\nt2: 5S", "klondike")
    moves = settle(position).moves
    assert moves[:2] == ["f1-t2", "t1-t2"]
    assert wins(position, moves)


def test_a_run_that_fits_only_its_own_pile_is_not_moved_and_proves_nothing():
    cycle = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH"
    position = board(f"t1: {cycle}\nt2: 9C\nt3: 7C\nt4: JC\nr: 2C 3C", base="2")
    assert settle(position).verdict == "unknown"


def test_a_search_that_runs_out_of_positions_is_unknown():
    assert settle(deal("triple-canfield", 1), 50) == ("unknown", None, 50)


def test_a_search_that_runs_out_of_time_is_unknown():
    assert solve(deal("triple-canfield", 1), seconds=0, positions=10**6) == ("unknown", None, 0)


def test_a_search_that_dropped_positions_to_save_memory_proves_no_loss(monkeypatch):
    position = deal("canfield", "tune-101")
    assert settle(position).verdict == "lost"
    monkeypatch.setattr(search, "MOST_WAITING", 0)
    assert settle(position).verdict == "unknown"


def test_one_card_at_a_time_brings_every_card_to_the_top():
    assert settle(board("s: AC 2C 3C 4C", "klondike-draw-1")).moves == ["s", "w-f1"] * 4


def test_a_search_leaves_the_garbage_collector_on(monkeypatch):
    collecting = []
    monkeypatch.setattr(search, "key", lambda packed: collecting.append(gc.isenabled()) or key(packed))
    settle(deal("canfield", 1), 10)
    assert set(collecting) == {True}


def test_a_solution_is_the_same_every_time_and_can_cross_processes():
    solution = settle(deal("canfield", 1))
    assert pickle.loads(pickle.dumps(solution)) == settle(deal("canfield", 1))
