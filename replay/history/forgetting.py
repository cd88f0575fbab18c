"""A game without its past takes the memory of a few moves, and is enough to make the next one."""

from typing import Any, NoReturn

from replay.history.game import Game


class PastNeeded(Exception):
    """Something asked for a part of a game that `without_past` dropped."""


class _Dropped:
    """Stands where a parent was, and refuses any use, so that nothing can mistake it for the deal."""

    def __bool__(self) -> NoReturn:
        raise PastNeeded

    def __getattr__(self, name: str) -> NoReturn:
        raise PastNeeded


_DROPPED: Any = _Dropped()


def without_past(game: Game) -> Game:
    """The game with its present and its deal alone. It gives the same answers, or raises `PastNeeded`."""
    dealt = game.as_of(1)
    if game is dealt:
        return game
    position, tip = game.position, game.tip
    if position.depth:
        position = position._replace(parent=_DROPPED, skip=dealt.position)
    if tip.depth:
        tip = tip._replace(parent=_DROPPED, skip=dealt.position) if tip is not game.position else position
    return game._replace(position=position, tip=tip, parent=_DROPPED, skip=dealt)
