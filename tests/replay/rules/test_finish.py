import random
from collections import Counter
from functools import cache, reduce

import pytest

from replay import VARIANTS, Board, deal, legal_moves, play
from replay.finish import can_finish, finishing_line
from replay.rules.cards import RANKS, SUITS
from replay.rules.reducer import stored_form
from tests.replay.boards import board
from tests.replay.solver.endgames import boards_of
from tests.vectors import GAMES


def assert_one_move_a_card(position):
    moves = finishing_line(position)
    boards = list(boards_of(position, moves))
    assert boards[-1].won
    assert len(moves) == len(position.reserve) + sum(map(len, position.tableau))
    assert list(map(stored_form, boards, moves)) == moves


@pytest.mark.parametrize(
    "drawing",
    ["t1: (2S) AS", "r: 2S AS", "s: AS", "w: AS", "t1:", "t1: AS KH QS"],
    ids=["face-down", "reserve", "stock", "waste", "won", "a-run-must-move"],
)
def test_no_finish_while_a_card_is_unseen_or_a_choice_is_left(drawing):
    assert not can_finish(board(drawing)._replace(redealt=True))


@pytest.mark.parametrize(
    ("drawing", "line"),
    [
        ("r: 2S\nt3: AS", "t3-f1 t3-f1"),
        ("r: AS\nt3: 2S", "r-f1 t3-f1"),
        ("t1: 2S AH\nt2: AS", "t1-f1 t2-f2 t1-f2"),
    ],
)
def test_the_last_reserve_card_shows_and_goes_up_from_where_it_lies(drawing, line):
    assert can_finish(board(drawing))
    assert finishing_line(board(drawing)) == line.split()


def test_of_two_copies_the_one_that_covers_a_base_card_goes_up_first():
    hearts = "f1: AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH\n"
    assert finishing_line(board(hearts + "t1: 2H KH\nt2: AH KH", "triple-canfield")) is None
    piles = "t1: KH\nt2: QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH KH"
    assert finishing_line(board(hearts + piles, "triple-canfield"))[0] == "t2-f1"


def taken_back(seed):
    """Three piles dealt off three foundations of one suit, so that copies get in each other's way."""
    chance = random.Random(seed)
    foundations = [[rank + suit for rank in RANKS] for suit in sorted(SUITS * 3)]
    cards = [foundation.pop() for foundation in foundations[:3] for _ in range(chance.randint(2, 5))]
    cards.sort(key=lambda card: -RANKS.index(card[0]) + chance.uniform(0, 3))
    piles = [[], [], []]
    for card in cards[:-1]:
        chance.choice(piles).append(card)
    tableau, home = tuple(map(tuple, piles)), tuple(map(tuple, foundations))
    return Board(VARIANTS["triple-canfield"], "A", (), 0, False, (cards[-1],), home, tableau, (0, 0, 0))


def foundation_moves(position):
    return [move for move in legal_moves(position) if "-f" in move]


@cache
def some_order_wins(position):
    return position.won or any(some_order_wins(play(position, move)) for move in foundation_moves(position))


def first_order_wins(position):
    while moves := foundation_moves(position):
        position = play(position, moves[0])
    return position.won


def test_can_finish_holds_just_where_some_order_of_foundation_moves_wins():
    kinds = Counter()
    for position in map(taken_back, range(300)):
        assert can_finish(position) == some_order_wins(position), position
        if can_finish(position):
            assert_one_move_a_card(position)
        kinds[can_finish(position), first_order_wins(position)] += 1
    assert min(kinds[False, False], kinds[True, False], kinds[True, True]) >= 10


@pytest.mark.parametrize("game", [game for game in GAMES if game["won"]], ids=lambda game: game["variant"])
def test_a_won_game_can_be_finished_from_the_start_of_its_last_run_of_tableau_cards(game):
    moves = game["moves"].split()
    while "-f" in moves[-1] and moves[-1][0] == "t":
        moves.pop()
    line = game["moves"].split()[len(moves) :]
    for position in boards_of(reduce(play, moves, deal(game["variant"], game["seed"])), line):
        assert can_finish(position) == (position.all_seen and not position.won)
        if can_finish(position):
            assert_one_move_a_card(position)
