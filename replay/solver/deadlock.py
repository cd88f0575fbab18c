"""A short proof for Klondike deals whose face-down cards can never all be turned up.

It searches an easier game. Any talon card may be played at any time, and a card with no buried card below it
in its suit is *free*: it may be on its foundation or in the tableau, as suits each move. Nothing is played
from the talon but what a run needs to land on. Whatever is lost here is lost in Klondike too.

Sets of cards are integers, with a bit for each card.
"""

from itertools import combinations, pairwise

from replay.rules.variants import Variant
from replay.solver.budget import Budget
from replay.solver.packed import LAST_RANK, PackedBoard

_BITS = [1 << card for card in range(52)]


def can_deadlock(variant: Variant) -> bool:
    """Whether the proof holds for these rules. It is the same however many cards a draw takes."""
    return variant.decks == 1 and variant.kings_fill_spaces and not variant.reserve


def deadlocked(packed: PackedBoard, budget: Budget, most: int) -> bool:
    """Whether a search of up to `most` positions proves that some face-down card can never be turned up."""
    piles, face_down, _, talon, *_ = packed
    # A King with nothing under it buries nothing: it counts as a card that needs a space.
    columns = [_lone_king_left_out(down + pile[:1]) for pile, down in zip(piles, face_down, strict=True)]
    under = {_BITS[card]: _BITS[below] for column in columns for below, card in pairwise(column)}
    in_play = _set(b"".join(piles + face_down) + talon)
    stack = [(_set(b"".join(columns)), _set(b"".join(column[-1:] for column in columns)), _set(talon))]
    seen: dict[int, list[int]] = {}
    until = budget.used + most
    while stack:
        buried, bottoms, unplayed = stack.pop()
        # More cards left in the talon are only more to choose from.
        if any(not unplayed & ~other for other in seen.setdefault(buried, [])):
            continue
        if not buried or budget.used >= until or not budget.spend():
            return False
        seen[buried].append(unplayed)
        spaces = len(piles) - bottoms.bit_count()
        for card in filter(bottoms.__and__, _BITS):
            turned = under.get(card, 0)
            if turned >> LAST_RANK and turned not in under:
                turned, still_buried = 0, buried ^ card ^ turned
            else:
                still_buried = buried ^ card
            for left in _landings(in_play, buried ^ card, bottoms ^ card, unplayed, spaces):
                stack.append((still_buried, bottoms ^ card | turned, left))
    return True


def _landings(in_play: int, buried: int, bottoms: int, unplayed: int, spaces: int) -> list[int]:
    """What may be left of the talon once every card that is neither buried nor free has a card to lie on."""
    held = buried
    for shift in (4, 8, 16, 32):
        held |= held << shift
    unplayed &= held
    lying = in_play & held & ~buried & ~unplayed
    ways = [unplayed]
    # From the Aces up: how many of each colour lie on the rank above.
    black = red = 0
    for rank in range(0, 52, 4):
        needed = []
        for kind, guests in ((3 << rank, red), (12 << rank, black)):
            count = (lying & kind).bit_count()
            if (lacking := guests - count - (bottoms & kind).bit_count()) > 0:
                count += lacking
                if (lacking := lacking - (kind & ~held).bit_count()) > 0:
                    offered = [card for card in _BITS[rank : rank + 4] if card & kind & unplayed]
                    ways = [way ^ sum(cards) for way in ways for cards in combinations(offered, lacking)]
                    if not ways:
                        return []
            needed.append(count)
        black, red = needed
    return ways if black + red <= spaces else []


def _lone_king_left_out(column: bytes) -> bytes:
    return b"" if len(column) == 1 and column[0] >= LAST_RANK else column


def _set(cards: bytes) -> int:
    return sum(_BITS[card] for card in cards)
