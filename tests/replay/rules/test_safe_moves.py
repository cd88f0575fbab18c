import random

import pytest

from replay import VARIANTS, deal, legal_moves, play
from replay.safe import safe_moves
from replay.solver import solve
from tests.replay.boards import board
from tests.replay.solver.endgames import boards_of, brute_force, endgame, wander, wins


def test_a_base_card_goes_up_from_a_run():
    assert safe_moves(board("f1: 7C\nt1: 8S 7H\nr: 2C 3C", base="7")) == ["t1-f2"]


def test_a_card_alone_goes_up_once_the_reserve_is_empty():
    assert safe_moves(board("t1: AH\nt2: 9C")) == ["t1-f1"]


def test_an_ace_goes_up_in_klondike_whatever_it_uncovers():
    assert safe_moves(board("t1: (9C) AH\nt3: AS", "klondike")) == ["t1-f1", "t3-f1"]


def test_a_base_card_goes_up_as_the_last_card_of_the_reserve_or_the_stock():
    assert safe_moves(board("r: AH\nw: 5C AS")) == ["r-f1", "w-f1"]


def test_a_card_goes_up_from_the_middle_of_the_waste_only_when_one_card_is_drawn():
    assert safe_moves(board("w: 5C AS\ns: 9D", "klondike-draw-1")) == ["w-f1"]
    assert safe_moves(board("w: 5C AS\ns: 9D", "klondike")) == []


def test_a_card_stays_while_a_lower_one_may_need_it():
    hearts = "f1: AH 2H\nf2: AS\nt1: 4S 3H"
    assert safe_moves(board(hearts, "klondike")) == []
    assert safe_moves(board(hearts + "\nf3: AC", "klondike")) == ["t1-f1"]


def test_every_copy_of_a_lower_card_counts():
    five_black_aces = "f1: AH 2H\nf2: AS\nf3: AS\nf4: AS\nf5: AC\nf6: AC\nt1: 4S 3H"
    assert safe_moves(board(five_black_aces, "triple-canfield")) == []
    assert safe_moves(board(five_black_aces + "\nf7: AC", "triple-canfield")) == ["t1-f1"]


HEARTS = "\nf1: AH 2H 3H 4H 5H 6H 7H"


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (board("w: 2H 2C AH\ns: 3H AC", "klondike"), "w-f1"),
        (board("t1: AS\nt2: 9H\nt3: TH\nt4: JH\nr: 2S QH\ns: 8H KH" + HEARTS), "t1-f2"),
        (board("t1: 8H\nt2: 3S\nt3: JH\nt4: TH\nr: QH AS\ns: 2S 9H KH" + HEARTS), "r-f2"),
    ],
    ids=["it-regroups-the-draws", "a-king-needs-it", "a-king-will-need-it"],
)
def test_a_base_card_stays_where_sending_it_up_can_lose_the_game(position, move):
    assert brute_force(position, most=5_000) == "winnable"
    assert brute_force(play(position, move), most=5_000) == "lost"
    assert safe_moves(position) == []


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_safe_move_never_turns_a_winnable_endgame_into_a_lost_one(variant):
    checked = 0
    for seed in range(150):
        start = endgame(variant, seed, (2, 3, None)[seed % 3], spare=10)
        line = solve(start, seconds=600, positions=1_000).moves
        for position in boards_of(start, line) if line else ():
            for after in (play(position, move) for move in safe_moves(position)[:1]):
                assert wins(after, solve(after, seconds=600).moves)
                checked += 1
    assert checked >= 200


@pytest.mark.parametrize("variant", VARIANTS)
def test_safe_moves_are_legal_and_tell_of_no_hidden_card(variant):
    offered = 0
    for seed in range(60):
        position = wander(deal(variant, seed), seed, 3 * seed)
        moves = safe_moves(position)
        assert set(moves) <= set(legal_moves(position))
        assert safe_moves(hidden_cards_shuffled(position, seed)) == moves
        offered += bool(moves)
    assert offered


def hidden_cards_shuffled(position, seed):
    piles = list(zip(position.tableau, position.face_down, strict=True))
    showing = max(position.drawn - 3, 0)
    hidden = [*position.talon[:showing], *position.stock, *position.reserve[:-1]]
    hidden += [card for pile, down in piles for card in pile[:down]]
    random.Random(seed).shuffle(hidden)

    def take(count):
        return tuple(hidden.pop() for _ in range(count))

    return position._replace(
        talon=take(showing) + position.waste[showing:] + take(len(position.stock)),
        reserve=take(len(position.reserve) - 1) + position.reserve[-1:],
        tableau=tuple(take(down) + pile[down:] for pile, down in piles),
    )
