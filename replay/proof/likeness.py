"""How alike two lines of one deal are, whatever was done to disguise a copy."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple

from replay.rules.board import Board
from replay.rules.legal import legal_moves
from replay.rules.reducer import play


class Likeness(NamedTuple):
    share: float
    """Of the shorter line's layouts, the share that the other passes through."""
    choices: int
    """At how many of them both passed over the obvious move. Two honest lines agree where play is obvious."""


class Trail:
    """The layouts that a line passes through.

    Draws, the order of the piles and which foundation was used leave no trace, and a move that is taken back
    adds a layout but removes none. The ending, where cards only go up, is left out: Finish plays it for many.
    """

    def __init__(self, deal: Board, line: Sequence[str]) -> None:
        ending = max((made for made, move in enumerate(line, 1) if "-t" in move), default=0)
        self._boards = list(accumulate(line[:ending], play, initial=deal))
        self.marks = {_mark(board) for board in self._boards}
        """A hash of each layout. They are stored, so changing them takes a `canfield rebuild`."""

    def likeness(self, other: "Trail") -> Likeness:
        share = len(self.marks & other.marks) / min(len(self.marks), len(other.marks))
        return Likeness(share, len(self._passed_over & other._passed_over))

    @cached_property
    def _passed_over(self) -> set[tuple[int, int]]:
        """Each layout, and where its likeliest move led, if the line went another way."""
        passed = set()
        for board, following in zip(self._boards, self._boards[1:], strict=False):
            obvious = _mark(play(board, legal_moves(board)[0]))
            if obvious != _mark(following):
                passed.add((_mark(board), obvious))
        return passed


def _mark(board: Board) -> int:
    piles = (board.talon, board.reserve[-1:], *sorted(board.tableau))
    layout = f"{len(board.reserve)}/" + "/".join(map("".join, piles))
    return int.from_bytes(blake2b(layout.encode(), digest_size=6).digest())
