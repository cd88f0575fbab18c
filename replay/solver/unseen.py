"""The cards that a player hasn't seen: face down, under the reserve's top, or in a stock not yet drawn."""

from collections.abc import Iterable, Sequence
from itertools import islice

from replay.rules.board import Board
from replay.rules.cards import Card, Pile
from replay.rules.reducer import play


def unseen_cards(board: Board) -> list[Card]:
    """Which cards they are, which a player can tell from the rest of the pack. Sorted, so not where."""
    face_down = (
        card for pile, down in zip(board.tableau, board.face_down, strict=True) for card in pile[:down]
    )
    return sorted([*(() if board.redealt else board.stock), *board.reserve[:-1], *face_down])


def with_unseen(board: Board, cards: Iterable[Card]) -> Board:
    """The board with `cards` in the places of its unseen ones."""
    pack = iter(cards)

    def replaced(hidden: Pile) -> Pile:
        return tuple(islice(pack, len(hidden)))

    piles = zip(board.tableau, board.face_down, strict=True)
    return board._replace(
        talon=board.talon if board.redealt else board.waste + replaced(board.stock),
        reserve=replaced(board.reserve[:-1]) + board.reserve[-1:],
        tableau=tuple(replaced(pile[:down]) + pile[down:] for pile, down in piles),
    )


def count_unseen(board: Board) -> int:
    return sum(board.unseen)


def until_a_card_shows(board: Board, moves: Sequence[str]) -> list[str] | None:
    """The moves up to and with the first that shows an unseen card, if one does."""
    unseen = count_unseen(board)
    for made, move in enumerate(moves if unseen else (), 1):
        board = play(board, move)
        if count_unseen(board) < unseen:
            return list(moves[:made])
    return None
