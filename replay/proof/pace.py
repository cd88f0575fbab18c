"""The `pace` signal. `docs/audits.md` gives the thresholds' method."""

from statistics import median

from replay.history.game import Game
from replay.proof.findings import Signal

FASTEST_MEDIAN_MS = 300
FEWEST_CHOICES = 10


def pace_signals(game: Game) -> list[Signal]:
    """A signal if the game was played faster than a person can think.

    Only moves to the tableau count: draws can be drummed out, and foundation moves can be automatic.
    """
    if game.deal.forked_from:  # its first moves are copied, all in one instant
        return []
    thinking = []
    while before := game.parent:
        if game.moves > before.moves and "-t" in (game.position.move or ""):
            thinking.append(game.at - before.at)
        game = before
    if len(thinking) < FEWEST_CHOICES or median(thinking) >= FASTEST_MEDIAN_MS:
        return []
    detail = (
        f"Half of its {len(thinking):,} moves to the tableau took {median(thinking):.0f} ms or less. "
        f"Under {FASTEST_MEDIAN_MS} ms leaves a person no time to see a card and choose its place."
    )
    return [Signal("pace", detail)]
