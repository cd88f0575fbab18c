"""Cards. A card is its rank and its suit as text: "TD" is the ten of diamonds."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]
"""Cards that lie on each other, the top one last."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)
RED = frozenset(card for card in DECK if card[1] in "DH")

RANK_ABOVE = dict(zip(RANKS, RANKS[1:] + RANKS[0], strict=True))
"""The next rank up, King wrapping to Ace."""
RANK_BELOW = {above: rank for rank, above in RANK_ABOVE.items()}

_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def name(card: Card) -> str:
    return f"{_RANK_NAMES.get(card[0], card[0])} of {_SUIT_NAMES[card[1]]}"


def symbol(card: Card) -> str:
    """The card as its corner shows it: "10♦"."""
    return card[0].replace("T", "10") + "♣♦♥♠"[SUITS.index(card[1])]


def any_of(rank: str) -> str:
    """The rank with its article: "a Jack", "an 8"."""
    return f"{'an' if rank in 'A8' else 'a'} {_RANK_NAMES.get(rank, rank)}"
