from collections.abc import Callable
from typing import Any

from flask import Flask


class SynchronousFlask(Flask):
    """Flask without its test of whether each view and hook is a coroutine, which is 3% of a move."""

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func
