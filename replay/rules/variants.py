"""The variants, as data. Stored games depend on every figure here."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

RULESET = 1


@dataclass(frozen=True, slots=True)
class Variant:
    id: str
    name: str
    decks: int
    reserve: int
    tableau: tuple[int, ...]
    """How many cards each pile is dealt. Only the last of them is face up."""
    base_rank: str | None = None
    """None: the first card of the pack starts foundation 1 and sets the base rank."""
    tableau_wraps: bool = True
    kings_fill_spaces: bool = False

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
CANFIELD = Variant("canfield", "Canfield", decks=1, reserve=13, tableau=(1,) * 4)
THREE_DEMONS = Variant("three-demons", "Three Demons", decks=3, reserve=48, tableau=(1,) * 9)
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

VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {variant.id: variant for variant in (TRIPLE_CANFIELD, CANFIELD, THREE_DEMONS, KLONDIKE)}
)


def find_variant(typed: str) -> Variant:
    """The variant with this id or name, in any letter case."""
    variant = VARIANTS.get("-".join(typed.lower().split()))
    if variant is None:
        raise ValueError(f"There is no such variant. Choose one of {', '.join(VARIANTS)}.")
    return variant
