import random
import re
from collections import Counter
from functools import reduce
from itertools import chain as flatten

from hypothesis import given
from hypothesis import strategies as st

from replay import VARIANTS, IllegalMove, deal, legal_moves, play, visible
from replay.rules.cards import DECK, name
from tests.vectors import GAMES


@st.composite
def boards(draw):
    """Part of a vector game, which reaches late positions, and then some random moves."""
    game = draw(st.sampled_from(GAMES))
    moves = game["moves"].split()
    board = reduce(play, moves[: draw(st.integers(0, len(moves)))], deal(game["variant"], game["seed"]))
    chance = random.Random(draw(st.integers(0, 2**32)))
    for _ in range(draw(st.integers(0, 60))):
        if legal := legal_moves(board):
            board = play(board, chance.choice(legal))
    return board


def every_move(board):
    """All that can be written in stored form, with piles and runs one past what exists."""
    tableau = [f"t{n + 1}" for n in range(len(board.tableau) + 1)]
    piles = tableau + [f"f{n + 1}" for n in range(len(board.foundations) + 1)]
    sizes = ["", *(f"x{n}" for n in range(2, max(map(len, board.tableau)) + 3))]
    yield "s"
    for source in ["w", "r", *piles]:
        yield from (
            f"{source}-{to}{size}" for to in piles for size in sizes[: None if source in tableau else 2]
        )


def refusals(board):
    for move in every_move(board):
        try:
            play(board, move)
        except IllegalMove as refusal:
            yield move, str(refusal)


@given(boards())
def test_no_card_is_made_or_lost(board):
    cards = flatten(board.stock, board.waste, board.reserve, *board.foundations, *board.tableau)

    assert Counter(cards) == dict.fromkeys(DECK, VARIANTS[board.variant.id].decks)


@given(boards())
def test_legal_moves_is_exactly_what_the_reducer_accepts(board):
    accepted = set(every_move(board)) - {move for move, _ in refusals(board)}

    assert sorted(legal_moves(board)) == sorted(accepted)


@given(boards(), st.randoms(use_true_random=False))
def test_nothing_that_a_player_is_told_depends_on_a_hidden_card(board, chance):
    def hide(pile, hidden):
        return (*chance.choices(DECK, k=len(pile[:hidden])), *pile[hidden:])

    other = board._replace(
        talon=hide(board.waste, -3) + hide(board.stock, len(board.stock)),
        reserve=hide(board.reserve, -1),
        tableau=tuple(map(hide, board.tableau, board.face_down)),
    )

    assert visible(other) == visible(board)
    assert legal_moves(other) == legal_moves(board)
    assert list(refusals(other)) == list(refusals(board))


@given(boards())
def test_a_refusal_speaks_of_cards_by_name(board):
    names = {name(card) for card in DECK}
    for _, reason in refusals(board):
        assert not re.search(r"\b[A2-9TJQK][CDHS]\b", reason)
        assert set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", reason)) <= names
