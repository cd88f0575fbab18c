"""A round, and finding a deal for one."""

import secrets
from functools import partial
from typing import NamedTuple

from app.hints.winnable import solved_deal
from app.infrastructure.solver.searches import Searches
from replay import deal
from replay.solver import solve

PAR_SECONDS = 2.0


class Round(NamedTuple):
    variant: str
    name: str
    """What tells it from the variant's other rounds: a daily deal's is its date."""
    seed: str
    commitment: str
    line: list[str]
    """The solver's win. Its length is par."""
    entry_ends_at: int
    """A game that is begun from then on is practice."""
    closes_at: int


def secret_deal(searches: Searches, variant: str) -> tuple[str, list[str]]:
    """A seed of 128 random bits, and a short line that wins it."""
    seed, line = solved_deal(searches, variant, partial(secrets.token_hex, 16))
    shorter = searches.run(partial(solve, deal(variant, seed), seconds=PAR_SECONDS, short=True)).moves
    return seed, min(line, shorter or line, key=len)
