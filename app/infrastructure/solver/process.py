"""The process that searches for one web worker. It ends when that worker does, however that ends."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection


def main(pipe: "Connection[object, object]") -> None:
    os.nice(10)  # a tenth of a core that is fully in demand: at 19, a busy server would find no hints
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    gc.disable()  # a search makes millions of objects and no cycles, so it is collected once, afterwards
    with suppress(EOFError, ConnectionError):
        while callable(search := pipe.recv()):
            pipe.send(_outcome(search))
            gc.collect(0)


def _outcome(search: Callable[[], object]) -> object:
    """What the search returns, or the exception that it raises."""
    try:
        return search()
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback doesn't pickle
        return error


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))
