"""The coach: advice from the cards that a player has seen, and no others."""

from math import inf
from random import Random
from typing import NamedTuple

from replay.rules.board import Board
from replay.rules.notation import DRAW
from replay.solver.reasons import reason_for
from replay.solver.solving import Verdict, solve
from replay.solver.unseen import unseen_cards, until_a_card_shows, with_unseen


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
        verdict, moves, _ = solve(board, seconds=inf, positions=20_000, short=True)
    else:
        moves = _to_the_next_card(board)
    if moves:
        return verdict, Advice(moves, reason_for(board, moves))
    if verdict == "lost":
        return verdict, Advice([], "Every card has been seen, and no line wins from here")
    return verdict, Advice([], f"The coach finds no way to {'win' if board.all_seen else 'go on'} from here")


def _to_the_next_card(board: Board) -> list[str] | None:
    if not board.stock_seen and board.variant.decks == 1:
        return [DRAW]
    cards, chance = unseen_cards(board), Random(0)
    for _ in range(10):
        guess = with_unseen(board, chance.sample(cards, len(cards)))
        if moves := solve(guess, seconds=inf, positions=2_000).moves:
            return until_a_card_shows(guess, moves)
    return None
