from functools import cache, reduce

import pytest

from replay import VARIANTS, deal, legal_moves, play
from replay.finish import finishing_line
from replay.rules.reducer import stored_form
from replay.solver import solve
from tests.replay.boards import board
from tests.replay.solver.endgames import boards_of, endgame
from tests.vectors import winning_line


def test_a_tableau_in_order_is_finished_without_a_draw():
    assert finishing_line(board("t1: 2S AH\nt2: 2H AS")) == ["t1-f1", "t2-f2", "t1-f2", "t2-f1"]


def test_a_won_game_has_nothing_to_finish():
    assert finishing_line(board("t1:")) is None


@pytest.mark.parametrize(
    "position",
    [board("t1: (2S) AS", "klondike"), board("r: 2S AS"), board("s: 3S 2S AS")],
    ids=["face-down", "reserve", "stock"],
)
def test_no_finish_while_a_card_is_unseen(position):
    assert finishing_line(position) is None


def test_a_stock_that_has_been_gone_through_is_seen():
    assert finishing_line(board("s: 3S 2S AS")._replace(redealt=True)) == ["s", "w-f1", "w-f1", "w-f1"]
    assert finishing_line(board("w: 3S 2S AS")) == ["w-f1", "w-f1", "w-f1"]


def test_the_last_reserve_card_is_played_from_the_pile_that_it_falls_into():
    assert finishing_line(board("r: 2S\nt3: AS")) == ["t3-f1", "t3-f1"]


def test_no_finish_when_the_draws_never_turn_up_the_next_card():
    assert finishing_line(board("w: AS 2S 3S 4S")) is None


def test_no_finish_when_a_run_has_to_move_first():
    assert finishing_line(board("t1: AS KH QS", base="A")) is None


def test_the_right_one_of_two_copies_is_sent_up():
    # The 2 of spades on pile 1 would take the only place of the one that covers the other Ace.
    position = board("f1: AS\nt1: 2S\nw: AS 2S", "triple-canfield")
    assert finishing_line(position) == ["w-f1", "w-f2", "t1-f2"]


def test_a_hundred_cards_are_finished_when_wrapped_runs_need_their_foundations_first():
    position = reduce(play, winning_line("three-demons")[:362], deal("three-demons", 1))
    assert_finishes(position, finishing_line(position))


@cache
def can_be_finished(position):
    moves = [move for move in legal_moves(position) if "-f" in move]
    if position.won or any(can_be_finished(play(position, move)) for move in moves):
        return True
    for _ in range(len(position.talon) + 2 if position.talon else 0):
        position = play(position, "s")
        if any(can_be_finished(play(position, move)) for move in legal_moves(position) if "w-f" in move):
            return True
    return False


def assert_finishes(position, moves):
    boards = list(boards_of(position, moves))
    assert boards[-1].won
    assert all(move == "s" or "-f" in move for move in moves)
    assert list(map(stored_form, boards, moves)) == moves


@pytest.mark.parametrize("variant", [variant.id for variant in VARIANTS.values() if variant.draw > 1])
def test_there_is_a_line_on_just_the_small_endgames_that_draws_and_foundation_moves_win(variant):
    offers = []
    for seed in range(100):
        start = endgame(variant, seed, piles=2, spare=5)
        # What is hidden goes into the talon, all of which has been seen.
        hidden = [
            card for number, pile in enumerate(start.tableau) for card in pile[: start.face_down[number]]
        ]
        position = start._replace(
            talon=(*start.talon, *start.reserve[:-1], *hidden),
            redealt=True,
            reserve=start.reserve[-1:],
            tableau=(start.face_up(0), start.face_up(1)),
            face_down=(0, 0),
        )
        moves = finishing_line(position)
        assert (moves is not None) == can_be_finished(position), seed
        if moves:
            assert_finishes(position, moves)
        offers.append(moves is not None)
    assert 10 <= sum(offers) <= 90


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_game_has_a_line_before_the_last_run_of_foundation_moves(variant):
    line = solve(deal(variant, 1), seconds=600).moves
    boards = list(boards_of(deal(variant, 1), line))
    for position in boards[::5]:
        if moves := finishing_line(position):
            assert_finishes(position, moves)
    assert finishing_line(boards[-4])
