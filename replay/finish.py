"""Finishing a game for its player, once no card is unseen and draws and foundation moves alone win it."""

from functools import lru_cache

from replay.rules.board import Board
from replay.rules.notation import DRAW
from replay.rules.reducer import play
from replay.solver.ending import search_ending, spell_ending

DEAD_ENDS_TO_OFFER = 50
"""How many the search puts up with. Few, because every answer of the API says whether Finish is offered."""
DEAD_ENDS_TO_SHORTEN = 5000
SHORT_TALON = 24
"""Up to here, a search is cheap enough to repeat after every draw."""


def can_finish(board: Board) -> bool:
    stock_seen = board.redealt or board.drawn == len(board.talon)
    if len(board.reserve) > 1 or not stock_seen or any(board.face_down) or board.won:
        return False
    # Draws always lead to the start of a pass, so one search from there answers for all of them.
    if _finishes(board._replace(drawn=0, redealt=True)):
        return True
    return len(board.talon) <= SHORT_TALON and _finishes(board)


def finishing_line(board: Board) -> list[str] | None:
    """The moves in stored form, just where `can_finish` holds. They are counted, so draws are spared."""
    if not can_finish(board):
        return None
    next_pass, draws = board, 0
    while next_pass.drawn:
        next_pass, draws = play(next_pass, DRAW), draws + 1
    lines = [
        [DRAW] * lead + spell_ending(start, plays)
        for start, lead in ((board, 0), (next_pass, draws))
        for dead_ends, few_draws in ((DEAD_ENDS_TO_SHORTEN, True), (DEAD_ENDS_TO_OFFER, False))
        if (plays := search_ending(start, dead_ends, few_draws=few_draws))
    ]
    return min(lines, key=len)


@lru_cache(maxsize=1024)
def _finishes(board: Board) -> bool:
    return search_ending(board, DEAD_ENDS_TO_OFFER, few_draws=False) is not None
