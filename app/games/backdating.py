"""A page may send what its player did long afterwards, and say how long ago it was."""

from collections.abc import Sequence
from typing import NamedTuple


class Backdating(NamedTuple):
    ago_ms: Sequence[int]
    """For each thing that a request asks for, in order."""
    not_before: int
    """When the sending token was made, or later. So nobody's past reaches back beyond their first visit."""

    def times(self, now: int) -> list[int]:
        """The time of each. The hash chain keeps an event from preceding the one that it follows."""
        return [min(now, max(now - ago, self.not_before)) for ago in self.ago_ms]
