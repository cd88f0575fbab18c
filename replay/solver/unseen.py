"""The cards that a player hasn't seen: face down, under the reserve's top, or in a stock not yet drawn."""

from collections.abc import Iterable, Sequence
from itertools import islice
from operator import lt
from typing import TypeAlias

from replay.rules.board import Board
from replay.rules.cards import Card, Pile
from replay.rules.reducer import play

Unseen: TypeAlias = tuple[int, ...]
"""How many lie at the end of the stock, and at the bottom of the reserve and of each tableau pile.

It is `Board.unseen`, or `Game.unseen`, which leaves out the cards that an abandoned line has shown."""


def unseen_cards(board: Board, unseen: Unseen) -> list[Card]:
    """Which cards they are, which a player can tell from the rest of the pack. Sorted, so not where."""
    piles = zip((board.talon[::-1], board.reserve, *board.tableau), unseen, strict=True)
    return sorted(card for pile, count in piles for card in pile[:count])


def with_unseen(board: Board, unseen: Unseen, cards: Iterable[Card]) -> Board:
    """The board with `cards` in the places of its unseen ones."""
    pack, (in_stock, in_reserve, *in_piles) = iter(cards), unseen

    def replaced(pile: Pile, count: int) -> Pile:
        return (*islice(pack, count), *pile[count:])

    return board._replace(
        talon=replaced(board.talon[::-1], in_stock)[::-1],
        reserve=replaced(board.reserve, in_reserve),
        tableau=tuple(map(replaced, board.tableau, in_piles)),
    )


def until_a_card_shows(board: Board, moves: Sequence[str], unseen: Unseen) -> list[str] | None:
    """The moves up to and with the first that shows an unseen card, if one does."""
    for made, move in enumerate(moves if any(unseen) else (), 1):
        board = play(board, move)
        if any(map(lt, board.unseen, unseen)):
            return list(moves[:made])
    return None


def should_look_first(board: Board, unseen: Unseen) -> bool:
    """Whether to draw through the rest of the stock before taking a card from the waste.

    With one deck that wins more games, and it costs only moves. Once a card has left the waste in this pass,
    the next pass turns up other cards, so looking is no longer free.
    """
    return board.variant.decks == 1 and unseen[0] > 0 and board.drawn % board.variant.draw == 0
