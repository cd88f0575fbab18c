"""Deals that the solver has won."""

from collections.abc import Callable
from functools import partial

from app.games.commands import random_seed
from app.infrastructure.long_work import LongWork
from app.infrastructure.problems import Problem
from replay.solver.solving import first_winnable

QUICK_SECONDS = 0.5
"""The time for each deal. Trying another is cheaper than settling a hard one."""
TRIES = 30


def winnable_seed(long_work: LongWork, variant: str) -> str:
    return solved_deal(long_work, variant, random_seed)[0]


def solved_deal(long_work: LongWork, variant: str, new_seed: Callable[[], str]) -> tuple[str, list[str]]:
    """A seed, and a line that wins it."""
    if found := long_work.run(
        partial(first_winnable, variant, [new_seed() for _ in range(TRIES)], QUICK_SECONDS)
    ):
        return found
    raise Problem("busy", "The solver found no winnable deal in time. Try again in a moment.")
