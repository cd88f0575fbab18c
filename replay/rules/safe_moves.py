"""The foundation moves that can be made for a player, because they never turn a win into a loss.

That is fewer than it seems. Where several cards are drawn at a time, one taken from the waste regroups every
later draw. Where the tableau wraps, even a base card can hold another card, and the reserve card that takes
its place may not. `docs/solver.md` has the argument for each case that is left.
"""

from replay.rules.board import Board
from replay.rules.building import foundation_takes
from replay.rules.cards import RANKS, RED, SUITS, Card
from replay.rules.notation import FOUNDATION, RESERVE, TABLEAU, WASTE, Transfer


def safe_moves(board: Board) -> list[str]:
    """One move, in stored form, for each card that can safely go up. It depends on no hidden card."""
    offered = _harmless_to_lift(board)
    if not offered:
        return []
    takes = [foundation_takes(board, pile) for pile in board.foundations]
    moves = []
    for source, number, card in offered:
        for target, cards in enumerate(takes):
            if card in cards:
                if _holds_nothing_up(board, card):
                    moves.append(str(Transfer(source, number, FOUNDATION, target)))
                break
    return moves


def _harmless_to_lift(board: Board) -> list[tuple[str, int, Card]]:
    """The source, its number and the card, wherever taking the card closes no line."""
    variant = board.variant
    # Unless the tableau wraps or another copy needs the foundation, a spare card is never missed.
    never_missed = variant.decks == 1 and not variant.tableau_wraps
    leaves_its_space = not (board.reserve or variant.kings_fill_spaces)
    # Otherwise it must be able to come straight back: onto its card, or into its space.
    offered = [
        (TABLEAU, number, pile[-1])
        for number, (pile, down) in enumerate(zip(board.tableau, board.face_down, strict=True))
        if pile and (never_missed or len(pile) > down + 1 or (leaves_its_space and not down))
    ]
    # A last card has none behind it to shift, and a base card is as easy to reach on its foundation.
    if len(board.reserve) == 1 and board.reserve[0][0] == board.base_rank:
        offered.append((RESERVE, 0, board.reserve[0]))
    if board.drawn and (variant.draw == 1 or board.drawn == len(board.talon)):
        card = board.talon[board.drawn - 1]
        if never_missed or card[0] == board.base_rank:
            offered.append((WASTE, 0, card))
    return offered


def _holds_nothing_up(board: Board, card: Card) -> bool:
    """Whether every card that could be built on this one, and on those, has a foundation to go to instead."""
    rank = (RANKS.index(card[0]) - RANKS.index(board.base_rank)) % 13
    for suit in SUITS:
        needed = rank - 2 if ("A" + suit in RED) == (card in RED) else rank - 1
        if needed > 0:
            ready = sum(len(pile) >= needed and pile[0][1] == suit for pile in board.foundations)
            if ready < board.variant.decks:
                return False
    return True
