"""A line for a person to play: the first win that a search finds wanders, and draws far too often."""

from functools import reduce

from replay.rules.board import Board
from replay.solver.budget import Budget
from replay.solver.choices import Choices
from replay.solver.packed import pack, work_left
from replay.solver.search import Search
from replay.solver.spelling import spell
from replay.solver.steps import Step, advance
from replay.solver.tidying import tidied
from replay.solver.weights import SHORT

WIDTHS = (4, 20, 100)
"""Each is a search of its own, so a machine that runs out of time still has the line of the one before."""


def shortened(board: Board, steps: list[Step], budget: Budget) -> list[str]:
    """The moves of `steps`, which win, or of a shorter win."""
    start, moves = pack(board), spell(board, steps)
    choices = Choices(board.variant, SHORT, nearest=4)
    for width in WIDTHS:
        # A hard deal has few ways in, which one sweep may miss. Then the known opening is kept.
        for quarters in range(4):
            opening = steps[: len(steps) * quarters // 4]
            position = reduce(advance, opening, start)
            ending = Search(position, choices, budget).sweep(min(width, budget.left // work_left(position)))
            if ending and len(other := spell(board, opening + ending)) < len(moves):
                steps, moves = opening + ending, other
                break
    return tidied(board, moves)
