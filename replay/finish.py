"""Finishing a game for its player, at the path that programs import it from."""

from replay.rules.finish import can_finish
from replay.solver.finishing import DEAD_ENDS_TO_OFFER, DEAD_ENDS_TO_SHORTEN, SHORT_TALON, finishing_line

__all__ = ["DEAD_ENDS_TO_OFFER", "DEAD_ENDS_TO_SHORTEN", "SHORT_TALON", "can_finish", "finishing_line"]
