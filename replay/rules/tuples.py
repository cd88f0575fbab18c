"""Making a named tuple from all of its fields at once, in half the time that calling its class takes.

A fold makes four for each event, so this is a fifth of what loading a game costs.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T", bound=tuple[Any, ...])


def maker(kind: type[T]) -> Callable[[tuple[Any, ...]], T]:
    return partial(tuple.__new__, kind)
