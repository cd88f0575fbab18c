"""Searches run one at a time in a process of low priority, so that nobody's move waits for a hint."""

import logging
import subprocess
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from app.infrastructure.problems import Problem
from app.infrastructure.queues import Queue

T = TypeVar("T")

QUEUE_LENGTH = 4
GIVE_UP_SECONDS = 30
"""When a search counts as hung: far past any search's own cap."""

_IMPORT_ROOT = Path(__file__).parents[3]

log = logging.getLogger(__name__)


class Searches:
    """A web worker's queue of searches. Its process starts with the first, and so after any fork."""

    def __init__(self) -> None:
        self._queue = Queue(QUEUE_LENGTH, "The solver is busy with other players' games.")
        self._searcher: tuple[subprocess.Popen[bytes], Connection[Any, Any]] | None = None

    def run(self, search: Callable[[], T]) -> T:
        """Returns or raises what `search` does. It must pickle: a `partial` of a function in `replay`."""
        with self._queue.turn():
            return self._ask(search)

    def one_turn(self, *, urgent: bool = False) -> AbstractContextManager[None]:
        """Makes one turn of the searches that are run inside it."""
        return self._queue.turn(urgent=urgent)

    def close(self) -> None:
        if self._searcher:
            (process, pipe), self._searcher = self._searcher, None
            process.kill()
            process.wait()
            pipe.close()

    def _ask(self, search: Callable[[], T]) -> T:
        try:
            pipe = self._pipe()
            pipe.send(search)
            if not pipe.poll(GIVE_UP_SECONDS):
                raise TimeoutError
            answer: T | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            log.error("A search died (%s). The next one gets a new process.", type(error).__name__)
            self.close()
            raise Problem("busy", "The solver was interrupted. Nothing was changed: try again.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _pipe(self) -> "Connection[Any, Any]":
        if self._searcher is None or self._searcher[0].poll() is not None:
            self.close()
            ours, theirs = Pipe()
            with theirs:
                command = [sys.executable, "-m", "app.infrastructure.solver.process", str(theirs.fileno())]
                process = subprocess.Popen(command, cwd=_IMPORT_ROOT, pass_fds=[theirs.fileno()])
            self._searcher = process, ours
        return self._searcher[1]
