"""Where every card lies, the hidden ones too. `replay.rules.view` decides what a player may see."""

from typing import NamedTuple

from replay.rules.cards import Pile
from replay.rules.variants import Variant


class Board(NamedTuple):
    variant: Variant
    base_rank: str
    talon: Pile
    """The waste and then the stock, in the order of drawing. A draw or a redeal changes only `drawn`,
    so neither can reorder a card, and the boards of a long game share one tuple."""
    drawn: int
    """How many cards of the talon are in the waste."""
    redealt: bool
    """Whether the waste has ever been turned over, so that every card of the talon has been seen."""
    reserve: Pile
    foundations: tuple[Pile, ...]
    tableau: tuple[Pile, ...]
    face_down: tuple[int, ...]
    """How many cards at the bottom of each tableau pile are face down."""

    @property
    def stock(self) -> Pile:
        return self.talon[self.drawn :][::-1]

    @property
    def waste(self) -> Pile:
        return self.talon[: self.drawn]

    @property
    def won(self) -> bool:
        return not (self.talon or self.reserve or any(self.tableau))

    @property
    def stock_seen(self) -> bool:
        """Whether every card of the stock has shown. Those of the waste always have."""
        return self.redealt or self.drawn == len(self.talon)

    @property
    def all_seen(self) -> bool:
        return self.stock_seen and len(self.reserve) <= 1 and not any(self.face_down)

    @property
    def unseen(self) -> tuple[int, ...]:
        """How many cards are yet to show in the stock, in the reserve, and in each tableau pile."""
        in_stock = 0 if self.redealt else len(self.talon) - self.drawn
        return (in_stock, max(len(self.reserve) - 1, 0), *self.face_down)

    def face_up(self, pile: int) -> Pile:
        return self.tableau[pile][self.face_down[pile] :]
