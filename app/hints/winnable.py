"""Deals that the solver has won."""

from collections.abc import Callable
from functools import partial

from app.games.commands import random_seed
from app.infrastructure.problems import Problem
from app.infrastructure.solver.searches import Searches
from replay import deal
from replay.solver import solve

QUICK_SECONDS = 0.5
"""The time for each deal. Trying another is cheaper than settling a hard one."""
TRIES = 30


def winnable_seed(searches: Searches, variant: str) -> str:
    with searches.one_turn():
        return solved_deal(searches, variant, random_seed)[0]


def solved_deal(searches: Searches, variant: str, new_seed: Callable[[], str]) -> tuple[str, list[str]]:
    """A seed, and a line that wins it."""
    for _ in range(TRIES):
        seed = new_seed()
        if line := searches.run(partial(solve, deal(variant, seed), seconds=QUICK_SECONDS)).moves:
            return seed, line
    raise Problem("busy", "The solver found no winnable deal in time. Try again in a moment.")
