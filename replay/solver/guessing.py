"""Planning on a guess: deal the unseen cards at random, and follow a line until it shows one of them."""

from collections.abc import Iterator
from math import inf
from random import Random

from replay.rules.board import Board
from replay.solver.budget import Budget
from replay.solver.choices import Choices
from replay.solver.packed import pack, work_left
from replay.solver.search import Search
from replay.solver.solving import solve
from replay.solver.step_moves import moves_for
from replay.solver.unseen import Unseen, unseen_cards, until_a_card_shows, with_unseen
from replay.solver.weights import GUESSING

HORIZON = 20
"""How much work the first plan covers. Further on, a plan would mostly be about guessed cards."""
WIDTH = 4
POSITIONS = 2_500
"""The budget of each search."""


def by_guessing(board: Board, unseen: Unseen) -> list[str] | None:
    """Moves of which the last shows an unseen card, if a line of some guess does that."""
    for guess, line in _lines(board, unseen):
        if moves := until_a_card_shows(guess, line, unseen):
            return moves
    return None


def _lines(board: Board, unseen: Unseen) -> Iterator[tuple[Board, list[str]]]:
    """Guesses, each with a line: first for few moves, and then for any win."""
    # The cards come sorted and the seed is fixed, so a guess depends only on what has been seen.
    cards, chance = unseen_cards(board, unseen), Random(0)
    guess = with_unseen(board, unseen, chance.sample(cards, len(cards)))
    start, choices = pack(guess), Choices(board.variant, GUESSING, nearest=4)
    for goal in (max(work_left(start) - HORIZON, 0), 0) if len(cards) > 1 else ():
        steps = Search(start, choices, Budget(POSITIONS, inf)).sweep(WIDTH, goal)
        yield guess, moves_for(guess, steps or ())
    for _ in range(min(len(cards), 3)):
        yield guess, solve(guess, seconds=inf, positions=POSITIONS).moves or []
        guess = with_unseen(board, unseen, chance.sample(cards, len(cards)))
