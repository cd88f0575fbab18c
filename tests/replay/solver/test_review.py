import pickle
import random
from functools import reduce

import pytest

from replay import VARIANTS, deal, legal_moves, play
from replay.solver import Solution
from replay.solver import review as reviewing
from replay.solver.review import IdlePass, Review, review
from tests.replay.boards import board
from tests.replay.solver.endgames import brute_force, endgame, wins
from tests.vectors import winning_line

FULL = "f1: AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC\nf2: AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD"
# Seven cards of stock, so a pass is three draws and the redeal. Played as drawn, it is won in ten moves.
ENDING = board(
    f"""{FULL}
    f3: AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH
    f4: AS 2S 3S 4S 5S 6S
    s: 9S 8S 7S QS JS TS KS"""
)
SHORTEST = "s w-f4 w-f4 w-f4 s w-f4 w-f4 w-f4 s w-f4"


def test_a_win_has_par_and_its_idle_passes():
    reviewed = review(ENDING, ["s"] * 8 + SHORTEST.split())

    assert reviewed == Review(10, "winnable", None, [IdlePass(depth=3, draws=4)])
    assert pickle.loads(pickle.dumps(reviewed)) == reviewed


def test_par_is_the_players_own_line_where_the_solver_finds_none_shorter(monkeypatch):
    line = winning_line("canfield")
    for found in (Solution("unknown", None, 0), Solution("winnable", ["s"] * 999, 0)):
        monkeypatch.setattr(reviewing, "solve", lambda *_, found=found, **__: found)

        assert review(deal("canfield", 1), line)[:2] == (len(line), "winnable")


@pytest.mark.parametrize("line", ["", "s w-f4"])
def test_a_game_given_up_too_soon_was_still_winnable(line):
    made = len(line.split())

    assert review(ENDING, line.split()) == (10, "winnable", (made, SHORTEST.split()[made:], False), [])


def test_a_deal_that_cannot_be_won_blames_no_move():
    assert review(deal("klondike", 123), ["s"] * 40) == Review(None, "lost", None, [IdlePass(8, 27)])


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("s s s s s s", []),  # the first pass shows the cards, and the second isn't whole
        ("s s s s s s s", [(3, 4)]),
        ("s s s s s s s s s s s s", [(3, 8)]),
        ("s s s s s w-f4 s s s", []),  # the waste's top isn't one that a pass comes back to
        ("s s s s s w-f4 s s s s s", [(8, 3)]),
        ("s s s s s s s s s w-f4 w-f4 w-f4 s s s", [(3, 4), (12, 3)]),
    ],
)
def test_an_idle_pass_is_a_whole_round_of_a_stock_that_has_been_seen(line, idle):
    assert review(ENDING, line.split()).idle_passes == idle


def test_only_the_first_hundred_idle_passes_are_listed():
    line = ["s"] * 3 + ["s", "s", "s", "s", "f1-t1", "t1-f1"] * 150

    assert review(ENDING, line).idle_passes == [(3 + 6 * number, 4) for number in range(100)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_move_that_lost_a_game_is_the_one_that_brute_force_blames(variant):
    blamed = 0
    for seed in range(60):
        start = endgame(variant, seed, piles=2)
        line = careless_line(start, seed)
        reviewed, last = review(start, line), reduce(play, line, start)

        assert brute_force(start, 1000) in (reviewed.deal, "unknown")
        if last.won or reviewed.deal == "lost":
            assert reviewed.last_winnable is None
            continue
        depth, better, next_is_lost = reviewed.last_winnable
        before = reduce(play, line[:depth], start)
        assert wins(before, better)
        assert reviewed.par <= depth + len(better)
        assert next_is_lost == (depth < len(line))
        if next_is_lost:
            verdict = brute_force(play(before, line[depth]), 1000)
            assert verdict != "winnable"
            blamed += verdict == "lost"
    assert blamed > 0


def careless_line(position, seed):
    chance, line = random.Random(seed), []
    while len(line) < 20 and (moves := legal_moves(position)):
        line.append(chance.choice(moves))
        position = play(position, line[-1])
    return line
