"""The variants, as data. Stored games depend on every figure here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

RULESET = 1


@dataclass(frozen=True, slots=True)
class Variant:
    """One game of the family. Its id is part of its shuffle."""

    id: str
    name: str
    decks: int
    reserve: int
    tableau: tuple[int, ...]
    """How many cards each pile is dealt. Only the last of them is face up."""
    base_rank: str | None = None
    """The rank that starts a foundation. With None, the first card of the pack starts one and sets it."""
    tableau_wraps: bool = True
    kings_fill_spaces: bool = False
    draw: int = 3
    """How many cards a draw takes."""

    def __post_init__(self) -> None:
        """Refuse the mixtures of rules that the solver would get wrong."""
        if not self.tableau_wraps and self.base_rank != "A":
            raise ValueError("A tableau that doesn't wrap needs the Ace as its base rank.")
        if self.tableau_wraps and self.kings_fill_spaces:
            raise ValueError("A tableau that wraps can't keep its spaces for Kings.")

    @property
    def cards(self) -> int:
        return 52 * self.decks

    @property
    def foundations(self) -> int:
        return 4 * self.decks

    @property
    def stock(self) -> int:
        return self.cards - (self.base_rank is None) - self.reserve - sum(self.tableau)


TRIPLE_CANFIELD = Variant("triple-canfield", "Triple Canfield", decks=3, reserve=26, tableau=(1,) * 7)
KLONDIKE = Variant(
    "klondike",
    "Klondike",
    decks=1,
    reserve=0,
    tableau=(1, 2, 3, 4, 5, 6, 7),
    base_rank="A",
    tableau_wraps=False,
    kings_fill_spaces=True,
)
_ALL = (
    TRIPLE_CANFIELD,
    Variant("canfield", "Canfield", decks=1, reserve=13, tableau=(1,) * 4),
    Variant("three-demons", "Three Demons", decks=3, reserve=48, tableau=(1,) * 9),
    KLONDIKE,
    replace(KLONDIKE, id="klondike-draw-1", name="Klondike Draw 1", draw=1),
)
VARIANTS: Mapping[str, Variant] = MappingProxyType({variant.id: variant for variant in _ALL})


def find_variant(typed: str) -> Variant:
    """The variant with this id or name, in any letter case."""
    words = typed.lower().split()
    for variant in VARIANTS.values():
        if "-".join(words) == variant.id or words == variant.name.lower().split():
            return variant
    raise ValueError(f"There is no such variant. Choose one of {', '.join(VARIANTS)}.")
