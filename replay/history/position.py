"""Positions form a tree: each is its parent and a move. Undo walks the tree and never prunes it."""

from typing import NamedTuple

from replay.history.ancestry import ancestor, compare_without_parents, skip_for_child
from replay.rules.board import Board
from replay.rules.reducer import play
from replay.rules.tuples import maker


@compare_without_parents
class Position(NamedTuple):
    """A board and how the game came to it."""

    version: int
    """Its name: the version of the `dealt` or `moved` event that made it."""
    board: Board
    move: str | None = None
    depth: int = 0
    """The length of its line."""
    parent: "Position | None" = None
    skip: "Position | None" = None

    def after(self, move: str, version: int) -> "Position":
        """The child that `move` makes. Raises `BadMove`."""
        return _position((version, play(self.board, move), move, self.depth + 1, self, skip_for_child(self)))

    def leads_to(self, other: "Position") -> bool:
        return ancestor(other, self.depth) is self

    def path(self) -> list["Position"]:
        """Every position from the deal to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    def line(self) -> list[str]:
        """The moves from the deal to this position."""
        return [position.move for position in self.path() if position.move]


_position = maker(Position)
