"""Finding any ancestor in an immutable tree in O(log n) steps.

Beside its parent, each node keeps one longer link, spaced like the digits of a skew-binary number. So a jump
costs about the same in a game of any length, and adding a node is O(1).
"""

from typing import Any, Protocol, Self, TypeVar


class Node(Protocol):
    @property
    def depth(self) -> int: ...
    @property
    def parent(self) -> Self | None: ...
    @property
    def skip(self) -> Self | None: ...


N = TypeVar("N", bound=Node)


def compare_without_parents(kind: type[N]) -> type[N]:
    """Keep ==, hash and repr from following a named tuple's last two fields, `parent` and `skip`."""
    node: Any = kind
    node.__eq__ = lambda self, other: isinstance(other, kind) and self[:-2] == other[:-2]  # type: ignore[index]
    node.__ne__ = lambda self, other: not node.__eq__(self, other)
    node.__hash__ = lambda self: hash(self.depth)
    node.__repr__ = lambda self: f"<{kind.__name__} at version {self.version}>"
    return kind


def skip_for_child(parent: N) -> N:
    """The longer link of a new child of `parent`: two links of equal length merge into one."""
    once = parent.skip
    if once and (twice := once.skip) and parent.depth + twice.depth == 2 * once.depth:
        return twice
    return parent


def ancestor(node: N, depth: int) -> N:
    """The node at `depth` on the way to the root, or `node` itself if it is no deeper."""
    while node.depth > depth and node.skip:
        node = node.skip if node.skip.depth >= depth else node.parent or node.skip
    return node
