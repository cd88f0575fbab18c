"""Models of how fast a line is played: each gives the delay before every move, in milliseconds."""

from replay import chain, deal, dealt, fold, moved, play
from replay.finish import can_finish, finishing_line
from replay.safe import safe_moves

CHOICE = 6.5, 0.6
"""A quick player's time for a choice is log-normal, with a median of 665 ms."""


def quick_player(variant, seed, line, chance, *, first_release=False):
    """Drums on the stock, has safe cards played for it, and takes Finish as soon as it is offered."""
    board = deal(variant, seed)
    for move in line:
        if (first_release or can_finish(board)) and (rest := finishing_line(board)):
            yield from ((move, 0 if made else 300) for made, move in enumerate(rest))
            return
        yield (
            move,
            70 if move == "s" else 5 if move in safe_moves(board) else round(chance.lognormvariate(*CHOICE)),
        )
        board = play(board, move)


def script(line, ms_a_move, first_wait=0):
    return [(move, ms_a_move + (0 if made else first_wait)) for made, move in enumerate(line)]


def played(variant, seed, timed_moves):
    events = chain("game", [dealt(variant, seed, "player")], 0)
    for move, ms in timed_moves:
        events += chain("game", [moved(move)], events[-1].at + ms, events[-1])
    return fold(events)
