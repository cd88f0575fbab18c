"""What the search prefers. These figures only order the steps, so no verdict rests on them.

All but `PLAIN` were fitted to played games, on other seeds than the benchmark's.
"""

from typing import NamedTuple

from replay.rules.variants import Variant


class Weights(NamedTuple):
    """Costs that add up along a line. Of the positions with the same work left, the cheapest comes first."""

    draw: float
    talon: float
    talon_rank: float
    """Taking a card from the talon, and so much more for each rank that it is above the base rank."""
    uncover: float
    depth: float
    """Bringing a reserve card or a face-down card into play, and so much more for each card still hidden."""
    reserve: float
    """More again if the card is played straight from the reserve."""
    space: float
    fill: float
    """Making a space, and filling one."""
    build: float
    on_base: float
    """Putting a card or a run on another card, and so much more if that one is a base card."""
    rank: float
    dig: float
    """Sending a card up, for each rank that it is above the base rank, and moving a run off it first."""
    undo: float
    """Taking a card back from a foundation, or splitting a run."""
    cramped: float
    """Divided by the number of steps that there were to choose from. It counts for the next step only."""


# fmt: off
SHORT = Weights(
    draw=1.5, talon=-0.4, talon_rank=-0.05, uncover=-1.2, depth=-0.05, reserve=1.3, space=0.5,
    fill=1.7, build=1.3, on_base=8.7, rank=0.1, dig=1.5, undo=1.8, cramped=-3,
)
"""The weights for a line of few moves, in any variant."""

GUESSING = SHORT._replace(draw=2, talon_rank=-0.02, uncover=0.3, build=1, dig=1.7, cramped=-6)
"""The same for a plan that is dropped at the first unseen card."""

PLAIN = Weights(
    draw=0.1, talon=0, talon_rank=0, uncover=-6, depth=0, reserve=0, space=-2,
    fill=3, build=1, on_base=3, rank=0.2, dig=1, undo=2, cramped=0,
)
"""Rules of thumb, fitted to nothing: a second opinion on hard deals."""

_MANY_DECKS = Weights(
    draw=0.27, talon=2.9, talon_rank=-0.21, uncover=-4.5, depth=-0.54, reserve=1.2, space=-2.7,
    fill=2.8, build=1.7, on_base=2.4, rank=0.75, dig=0, undo=4, cramped=19,
)
_WRAPPING = Weights(
    draw=0.24, talon=-1.7, talon_rank=-0.55, uncover=-13.5, depth=-0.18, reserve=-1.4, space=-2,
    fill=2.6, build=-0.9, on_base=1.8, rank=0.24, dig=0.7, undo=1.3, cramped=2,
)
_NOT_WRAPPING = Weights(
    draw=0.57, talon=1.3, talon_rank=-0.73, uncover=-3.7, depth=-1.1, reserve=0, space=-3.9,
    fill=1.8, build=2.7, on_base=0, rank=0.46, dig=0.4, undo=2.1, cramped=-6,
)
# fmt: on


def winning(variant: Variant) -> Weights:
    """The weights that find a win after the fewest positions, chosen by the variant's rules."""
    if variant.decks > 1:
        return _MANY_DECKS
    return _WRAPPING if variant.tableau_wraps else _NOT_WRAPPING
