"""The coach: advice from the cards that a player has seen, and no others."""

from collections.abc import Iterator
from functools import reduce
from math import inf
from typing import NamedTuple

from replay.rules.board import Board
from replay.rules.notation import DRAW
from replay.rules.reducer import play
from replay.rules.safe_moves import safe_moves
from replay.solver.budget import Budget
from replay.solver.guessing import by_guessing
from replay.solver.lookahead import best_way
from replay.solver.reasons import reason_for
from replay.solver.shortening import shortened
from replay.solver.solving import Verdict, decide
from replay.solver.step_moves import moves_for
from replay.solver.unseen import count_unseen

POSITIONS_TO_WIN = 22_000
POSITIONS_TO_SHORTEN = 13_000
"""The solver's budgets once every card has been seen: to find a win, and then a shorter one."""


class Advice(NamedTuple):
    moves: list[str]
    """The moves up to the first that shows an unseen card, or to the win. Empty if the coach gives up."""
    reason: str
    """Why the first of them is made, or why there is none."""


def advise(board: Board) -> Advice:
    """What the coach would play. Boards that differ only in unseen cards get the same advice.

    Advice that is followed to its end shows a card or wins, so asking again then never loops. It proves
    nothing while a card is unseen: `coach` adds the verdict, which is `winnable` or `lost` only after that.
    """
    return coach(board)[1]


def coach(board: Board) -> tuple[Verdict, Advice]:
    """The advice, with a verdict that is `unknown` while any card is unseen."""
    if board.won:
        return "winnable", Advice([], "The game is won")
    verdict: Verdict = "unknown"
    if board.all_seen:
        verdict, moves = _to_the_win(board)
    else:
        moves = _to_the_next_card(board)
    if moves:
        return verdict, Advice(moves, reason_for(board, moves))
    if verdict == "lost":
        return verdict, Advice([], "Every card has been seen, and no line wins from here")
    aim = "win" if board.all_seen else "show another card"
    return verdict, Advice([], f"The coach finds no way to {aim} from here")


def advice_to_the_end(board: Board) -> Iterator[tuple[Advice, Board]]:
    """Play a game by the coach alone: each piece of advice and the board after it, to a win or giving up."""
    while not board.won:
        advice = advise(board)
        board = reduce(play, advice.moves, board)
        yield advice, board
        if not advice.moves:
            return


def _to_the_win(board: Board) -> tuple[Verdict, list[str] | None]:
    # Each deck makes a position of the complete search slower, and advice shouldn't be waited for.
    budget = Budget(POSITIONS_TO_WIN // board.variant.decks, inf)
    verdict, steps = decide(board, budget)
    return verdict, shortened(board, steps, Budget(POSITIONS_TO_SHORTEN, inf)) if steps else None


def _to_the_next_card(board: Board) -> list[str] | None:
    if _suits_a_guess(board) and (moves := by_guessing(board)):
        return moves
    if not board.stock_seen:
        return _look_through_the_stock(board)
    steps = best_way(board)
    return moves_for(board, steps) if steps else None


def _suits_a_guess(board: Board) -> bool:
    """Whether to plan on a guess at the unseen cards, and not on the seen ones alone."""
    return (
        board.variant.decks > 1  # nearly always won, so the aim is a short game
        or count_unseen(board) == 1  # the guess can't be wrong
        # Once a card has left the waste, the next pass turns up other cards, so looking first isn't free.
        or (not board.stock_seen and board.drawn % board.variant.draw > 0)
    )


def _look_through_the_stock(board: Board) -> list[str]:
    """Safe moves and a draw. A pass in which nothing else is played loses nothing, and shows the stock."""
    moves, after = [], board
    while count_unseen(after) == count_unseen(board):
        moves.append([*safe_moves(after), DRAW][0])
        after = play(after, moves[-1])
    return moves
