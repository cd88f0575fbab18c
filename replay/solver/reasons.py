"""Why a move is made, in a player's words."""

from collections.abc import Sequence
from itertools import accumulate, takewhile

from replay.rules.board import Board
from replay.rules.cards import Card, symbol
from replay.rules.notation import DRAW, FOUNDATION, RESERVE, TABLEAU, WASTE, Transfer, parse
from replay.rules.reducer import moving_card, play
from replay.solver.unseen import until_a_card_shows

FORESIGHT = 60
"""How many moves ahead a move's purpose is looked for."""


def reason_for(board: Board, moves: Sequence[str]) -> str:
    """The reason for the first of `moves`, a line in stored form. It depends on no unseen card."""
    moves = moves[: FORESIGHT + len(board.talon)]
    moves = until_a_card_shows(board, moves) or moves
    boards = list(accumulate(moves, play, initial=board))
    later = [(before, move) for before, text in zip(boards, moves, strict=False) if (move := parse(text))]
    if moves[0] == DRAW:
        reached = moving_card(*later[0]) if later and later[0][1].source == WASTE else None
        return _for_draws(board, len(list(takewhile(DRAW.__eq__, moves))), reached)
    move = later.pop(0)[1]
    return _what_it_gains(board, move, boards[1]) or _what_it_prepares(board, move, later)


def _for_draws(board: Board, draws: int, reached: Card | None) -> str:
    if reached is None:
        return "Draw to see more of the stock" if board.stock else "Turn the waste over"
    if board.stock:
        return f"Draw {_times(draws)} to reach the {symbol(reached)}"
    return f"Turn the waste over, then draw {_times(draws - 1)} to reach the {symbol(reached)}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _what_it_gains(board: Board, move: Transfer, after: Board) -> str | None:
    if after.won:
        return "Wins the game"
    if after.face_down != board.face_down:
        return f"Turns up a card in pile {move.source_pile + 1}"
    if after.reserve != board.reserve:
        card = symbol(board.reserve[-1])
        if move.source != RESERVE:
            return f"Frees the reserve's {card}"
        return f"Plays the reserve's {card}" + (" and shows the card under it" if after.reserve else "")
    return None


def _what_it_prepares(board: Board, move: Transfer, later: list[tuple[Board, Transfer]]) -> str:
    """Look for the first later move that uses the pile which this one leaves, or the one that it builds."""
    card = symbol(moving_card(board, move))
    left, built = (move.source, move.source_pile), (move.target, move.target_pile)
    empties = move.source == TABLEAU and move.size == len(board.tableau[move.source_pile])
    for before, then in later[:FORESIGHT]:
        other = symbol(moving_card(before, then))
        other = f"the reserve's {other}" if then.source == RESERVE else f"the {other}"
        source, target = (then.source, then.source_pile), (then.target, then.target_pile)
        if empties and target == left:
            return f"Makes a space for {other}"
        if move.target == FOUNDATION and target == built:
            return f"Sends the {card} home, so that {other} can follow"
        if target == built or (target == left and move.source == TABLEAU):
            return f"Makes a place for {other}"
        if source == left and move.source == TABLEAU:
            return f"Uncovers {other}"
        if source == left and move.source == WASTE and before.waste == board.waste[:-1]:
            return f"Uncovers {other} in the waste"
    if move.target == FOUNDATION:
        return f"Sends the {card} home"
    if move.source == WASTE:
        return f"Brings the {card} into play"
    return f"Empties pile {move.source_pile + 1}" if empties else f"Moves the {card} out of the way"
