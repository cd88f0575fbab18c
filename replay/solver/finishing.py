"""The line that plays out a game: Finish's own, or else one with draws, which chooses for the player."""

from replay.rules.board import Board
from replay.rules.finish import finish_moves
from replay.rules.notation import DRAW
from replay.rules.reducer import play
from replay.solver.ending import ending_moves, search_ending

DEAD_ENDS_TO_OFFER = 50
"""The dead ends after which the search for a line with draws gives up."""
DEAD_ENDS_TO_SHORTEN = 5000
"""The same for the search for fewer draws, once there is a line."""
SHORT_TALON = 24
"""The longest talon that is also searched from the middle of a pass."""


def finishing_line(board: Board) -> list[str] | None:
    """A win in stored form: one move for each card where `can_finish` holds.

    Elsewhere, once no card is unseen, a win by draws and foundation moves if a short search finds one.
    """
    return finish_moves(board) or (_with_draws(board) if board.all_seen and not board.won else None)


def _with_draws(board: Board) -> list[str] | None:
    next_pass, draws = board, 0
    while next_pass.drawn:
        next_pass, draws = play(next_pass, DRAW), draws + 1
    starts = (next_pass, board) if len(board.talon) <= SHORT_TALON else (next_pass,)
    if not any(search_ending(start, DEAD_ENDS_TO_OFFER, few_draws=False) for start in starts):
        return None
    lines = [
        [DRAW] * lead + ending_moves(start, plays)
        for start, lead in ((board, 0), (next_pass, draws))
        for dead_ends, few_draws in ((DEAD_ENDS_TO_SHORTEN, True), (DEAD_ENDS_TO_OFFER, False))
        if (plays := search_ending(start, dead_ends, few_draws=few_draws))
    ]
    return min(lines, key=len)
