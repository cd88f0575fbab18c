"""The foundation moves that can be made for a player, at the path that programs import them from."""

from replay.rules.safe_moves import safe_moves

__all__ = ["safe_moves"]
