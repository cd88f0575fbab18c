"""The one function that decides what a player may see of a board."""

from typing import TypedDict

from replay.rules.board import Board
from replay.rules.cards import Card, Pile


class PileView(TypedDict):
    size: int
    cards: list[Card]


class BoardView(TypedDict):
    base_rank: str
    stock: PileView
    waste: PileView
    reserve: PileView
    foundations: list[PileView]
    tableau: list[PileView]


def visible(board: Board) -> BoardView:
    """Each pile's size and the cards of it that show, top card last.

    The waste shows three cards however many a draw takes: each of them has been seen already.
    """
    return {
        "base_rank": board.base_rank,
        "stock": {"size": len(board.talon) - board.drawn, "cards": []},
        "waste": _top(board.waste, 3),
        "reserve": _top(board.reserve, 1),
        "foundations": [_top(pile, 1) for pile in board.foundations],
        "tableau": [
            {"size": len(pile), "cards": list(board.face_up(number))}
            for number, pile in enumerate(board.tableau)
        ],
    }


def _top(pile: Pile, showing: int) -> PileView:
    return {"size": len(pile), "cards": list(pile[-showing:])}
