import random
from collections import Counter
from itertools import accumulate

import pytest

from replay import VARIANTS, deal, legal_moves, play
from replay.rules.cards import DECK
from replay.rules.dead_end import dead_end
from tests.replay.boards import board
from tests.replay.rules.stuck_boards import brute_force, last_boards

FILLER = "t5: (2C) 4C\nt6: (2D) 4S\nt7: (2H) 4H"


def klondike(drawing):
    return board(f"{drawing.strip()}\n{FILLER}", "klondike")._replace(redealt=True)


def test_klondike_123_is_a_dead_end_once_its_24_cards_of_stock_have_been_seen():
    boards = accumulate("s" * 40, play, initial=deal("klondike", 123))

    assert [dead_end(each) for each in boards] == [False] * 8 + [True] * 33


def test_a_won_game_is_no_dead_end():
    assert not dead_end(board("f1: AC"))


def test_a_run_that_can_only_go_back_and_forth_is_a_dead_end():
    stuck = klondike("t1: (3C) 9S 8H\nt2: (3D) 9C\ns: QD")

    assert legal_moves(stuck) == ["s", "t1-t2"]
    assert dead_end(stuck)


def test_a_run_that_bares_a_card_for_the_foundation_is_a_way_on():
    assert not dead_end(klondike("t1: (3C) 9S 8H\nt2: (3D) 9C\nf1: AS 2S 3S 4S 5S 6S 7S 8S"))


@pytest.mark.parametrize(("card", "stuck"), [("6C", False), ("6D", True)])
def test_a_card_comes_down_from_a_foundation_in_vain_unless_something_can_go_on_it(card, stuck):
    assert dead_end(klondike(f"t1: (3C) 8S\nf1: AH 2H 3H 4H 5H 6H 7H\ns: {card}")) == stuck


def test_only_the_cards_that_drawing_brings_to_the_top_count():
    buried = klondike("t1: (3C) 9S\ns: QD 8H QH QC")

    assert dead_end(buried)
    assert not dead_end(buried._replace(drawn=2))
    assert dead_end(play(buried._replace(drawn=2), "s"))
    assert not dead_end(buried._replace(variant=VARIANTS["klondike-draw-1"]))


def test_emptying_a_pile_takes_a_card_from_the_reserve():
    piles = "t1: 9S\nt2: 8H\nt3: 4C\nt4: 4S"

    assert not dead_end(board(f"{piles}\nr: QD"))
    assert dead_end(board(piles))


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 68), marks=pytest.mark.slow)], ids=len)
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_is_never_wrong_and_seldom_misses(variant, seeds):
    count = Counter()
    for seed in seeds:
        for each in last_boards(variant, seed):
            told = dead_end(each)
            truth = brute_force(each, most=1_000_000 if told else 1000)
            assert truth or not told, each
            count.update(
                true=bool(truth), told=told, with_moves=told and legal_moves(each) not in ([], ["s"])
            )

    assert count["told"] >= 0.9 * count["true"] > 10
    assert count["with_moves"] > 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_depends_on_no_unseen_card(variant):
    chance, answers = random.Random(1), set()

    def hide(pile, hidden):
        return (*chance.choices(DECK, k=len(pile[:hidden])), *pile[hidden:])

    for seed in range(8):
        for last in last_boards(variant, seed):
            for each in (last, last._replace(redealt=False)):
                unseen = 0 if each.redealt else len(each.stock)
                other = each._replace(
                    talon=each.waste + hide(each.stock, unseen)[::-1],
                    reserve=hide(each.reserve, -1),
                    tableau=tuple(map(hide, each.tableau, each.face_down)),
                )
                answers.add((dead_end(each), dead_end(other)))

    assert answers == {(True, True), (False, False)}
