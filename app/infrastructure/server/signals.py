"""The signals that stop the server: SIGTERM, Ctrl-C and SIGHUP. The master tells its workers by SIGTERM."""

import os
import signal
import time
from collections.abc import Callable
from functools import partial
from threading import Event, Thread

_STOPPING = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


def stop_master_on_signal(stopping: Event) -> Callable[[], object]:
    """Has each signal set `stopping` and stop granian. Returns a hook for granian's start.

    A thread waits for them, as a handler would not run for one that came while the main thread was forking.
    """
    signals, signalled = os.pipe()
    os.set_blocking(signalled, False)
    signal.set_wakeup_fd(signalled)

    def wait() -> None:
        os.read(signals, 1)
        stopping.set()
        while True:  # granian may be between two runs
            _stop_granian()
            time.sleep(0.1)

    Thread(target=wait, daemon=True).start()
    # Granian would take SIGHUP as an order to replace its workers, and so outlive its terminal.
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return partial(signal.signal, signal.SIGHUP, signal.SIG_IGN if under_nohup else lambda *_: None)


def hold_signals_in_workers() -> None:
    """Blocks the signals in each worker from its first moment, to leave them to `stop_worker_on_signal`."""
    os.register_at_fork(
        before=partial(signal.pthread_sigmask, signal.SIG_BLOCK, _STOPPING),
        after_in_parent=partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, _STOPPING),
        after_in_child=partial(signal.signal, signal.SIGTERM, signal.SIG_DFL),
    )


def stop_worker_on_signal() -> None:
    """Waits for SIGTERM, and passes on only the first: a second can deadlock granian's worker."""
    signal.sigwait([signal.SIGTERM])
    if not _stop_granian():
        os._exit(0)  # it has not begun to serve


def _stop_granian() -> bool:
    """Calls granian's handler for SIGTERM. False if it has set none yet."""
    if callable(handler := signal.getsignal(signal.SIGTERM)):
        handler(signal.SIGTERM, None)
    return callable(handler)
