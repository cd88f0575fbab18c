"""A line for a person to play: the first win that a search finds wanders, and draws far too often."""

from functools import reduce

from replay.rules.board import Board
from replay.solver.budget import Budget
from replay.solver.choices import Choices
from replay.solver.detours import without_detours
from replay.solver.packed import pack, work_left
from replay.solver.search import Search
from replay.solver.step_moves import moves_for
from replay.solver.steps import Step, advance
from replay.solver.weights import SHORT

WIDTHS = (4, 20, 100)
"""The width of each sweep. They are separate, so a machine that runs out of time has the line before."""


def shortened(board: Board, steps: list[Step], budget: Budget) -> list[str]:
    """The moves of `steps`, which win, or of a shorter win."""
    start, moves = pack(board), moves_for(board, steps)
    choices = Choices(board.variant, SHORT, nearest=4)
    for width in WIDTHS:
        # A hard deal has few ways in, which one sweep may miss. Then the known opening is kept.
        for quarters in range(4):
            opening = steps[: len(steps) * quarters // 4]
            packed = reduce(advance, opening, start)
            ending = Search(packed, choices, budget).sweep(min(width, budget.left // work_left(packed)))
            if ending and len(other := moves_for(board, opening + ending)) < len(moves):
                steps, moves = opening + ending, other
                break
    return without_detours(board, moves)
