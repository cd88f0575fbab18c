"""When the server's processes stop."""

import os
import signal
import time
from collections.abc import Callable
from threading import Event
from types import FrameType


def stop_on_signals(stopping: Event) -> Callable[[], None]:
    """A hook for granian's start, after which SIGTERM, Ctrl-C and SIGHUP set `stopping` and stop granian.

    Granian would take SIGHUP as an order to replace its workers, and so outlive its terminal.
    """
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    # A new worker has the master's handler until it sets its own, and would miss the order to stop.
    os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))

    def install() -> None:
        stop_granian = signal.getsignal(signal.SIGTERM)

        def stop(number: int, frame: FrameType | None) -> None:
            assert callable(stop_granian)
            stopping.set()
            stop_granian(number, frame)

        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else stop)

    return install


def end_with_master(master: int, grace_seconds: float) -> None:
    """Stops this worker if its master is killed, so that a new server can have the port."""
    while os.getppid() == master:
        time.sleep(0.25)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(grace_seconds)
    os._exit(1)
