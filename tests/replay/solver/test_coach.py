import random
from functools import reduce

import pytest

from replay import VARIANTS, advise, deal, play, visible
from replay.rules.reducer import stored_form
from replay.solver.coach import coach
from replay.solver.reasons import reason_for
from replay.solver.unseen import count_unseen
from tests.replay.boards import board
from tests.replay.solver.endgames import boards_of, brute_force, endgame, wander


def unseen_shuffled(position, seed):
    piles = list(zip(position.tableau, position.face_down, strict=True))
    seen = len(position.talon) if position.redealt else position.drawn
    cards = [*position.talon[seen:], *position.reserve[:-1]]
    cards += [card for pile, down in piles for card in pile[:down]]
    random.Random(seed).shuffle(cards)

    def take(count):
        return tuple(cards.pop() for _ in range(count))

    return position._replace(
        talon=position.talon[:seen] + take(len(position.talon) - seen),
        reserve=take(len(position.reserve) - 1) + position.reserve[-1:],
        tableau=tuple(take(down) + pile[down:] for pile, down in piles),
    )


@pytest.mark.parametrize("deals", [4, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_boards_that_differ_only_in_unseen_cards_get_the_same_advice(variant, deals):
    for seed in range(deals):
        position = wander(deal(variant, seed), seed, 100 * seed // deals)
        other = unseen_shuffled(position, seed)
        verdict, advice = coach(position)

        assert other != position or count_unseen(position) < 6
        assert coach(other) == (verdict, advice)
        assert verdict == "unknown" or position.all_seen
        for made, (ours, theirs) in enumerate(
            zip(boards_of(position, advice.moves[:-1]), boards_of(other, advice.moves[:-1]), strict=True)
        ):
            assert visible(ours) == visible(theirs)
            if rest := advice.moves[made:]:
                assert reason_for(ours, rest) == reason_for(theirs, rest)


def follow(position):
    """The board on which the coach has no more to say. Each piece of advice must show a card or win."""
    while moves := advise(position).moves:
        *before, after = boards_of(position, moves)
        assert list(map(stored_form, before, moves)) == moves
        assert count_unseen(before[-1]) == count_unseen(position)
        assert after.won or count_unseen(after) < count_unseen(position)
        position = after
    return position


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_following_the_coach_shows_card_after_card_and_wins_games(variant):
    assert any(follow(deal(variant, seed)).won for seed in range(8))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_coach_ends_every_endgame_and_gives_up_only_on_a_lost_one(variant):
    ends = [follow(endgame(variant, seed, piles=2 + seed % 2)) for seed in range(30)]

    assert "winnable" not in [brute_force(end, most=300) for end in ends if not end.won]
    assert {end.won for end in ends} == {True, False}


def test_a_card_that_was_drawn_past_counts_as_seen():
    assert coach(board("s: 3S 2S AS")._replace(redealt=True)) == (
        "winnable",
        (["s", "w-f1", "w-f1", "w-f1"], "Draw once to reach the A♠"),
    )
    assert coach(board("s: 3S 2S AS")) == ("unknown", (["s"], "Draw to see more of the stock"))


def test_the_coach_looks_through_the_stock_first_unless_that_would_bury_a_card():
    deals = [deal("klondike", seed) for seed in range(30)]
    with_both = [start for start in deals if {"AC", "AH"} <= set(start.talon)]
    assert with_both
    for start in with_both:
        first, *rest = (card for card in start.talon if card not in ("AC", "AH"))
        position = start._replace(talon=(first, "AC", "AH", *rest), drawn=3)

        assert not any(move.startswith("w") for move in advise(position).moves)
        # With one Ace gone, the other would be the second of its three in every later pass.
        after = play(position, "w-f4")
        while "AC" in after.waste[-1:]:
            after = reduce(play, advise(after).moves, after)
        assert "AC" not in after.talon


def test_a_loss_is_told_only_once_every_card_has_been_seen():
    verdict, advice = coach(board("w: AC 2C 3C 4C", "klondike"))
    assert (verdict, advice.moves) == ("lost", [])
    assert "no line wins" in advice.reason

    verdict, advice = coach(board("t1: (AC) 2C", "klondike"))
    assert (verdict, advice.moves) == ("unknown", [])
    assert "no way" in advice.reason


def test_a_won_game_needs_no_advice():
    assert coach(reduce(play, ["t1-f1"], board("t1: AS"))) == ("winnable", ([], "The game is won"))
