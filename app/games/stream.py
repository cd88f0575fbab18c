"""A game's stream, and a process's cache of the games that it has folded."""

from collections.abc import Callable
from typing import TypeAlias

from app.games.embargo import deadline_of
from app.infrastructure.store.fold_cache import FoldCache
from app.infrastructure.store.streams import Folded, Stream
from replay import Game
from replay.history.folding import evolve

GAME = Stream[Game]("", evolve, commits_at_once=True, deadline=deadline_of)
StoredGame: TypeAlias = Folded[Game]

CACHED_EVENTS = 120_000
"""Room for the longest game that there can be, and more."""
DEAL_WEIGHT = 8
"""A deal takes about as much memory as this many moves."""


def game_cache(charge: Callable[[int], None]) -> FoldCache[Game]:
    return FoldCache(GAME, CACHED_EVENTS, lambda game: game.version + DEAL_WEIGHT, charge)
