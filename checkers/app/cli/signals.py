"""Stopping in good order, with the work saved."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130  # the exit status that shells give to Ctrl-C


@contextmanager
def stop_on_signals() -> Iterator[threading.Event]:
    """An event that Ctrl-C, a polite kill or a closed terminal sets, in place of ending us.

    Nothing is raised: an exception could land inside a save, or be garbled in a call to a kernel.
    """
    from checkers.processes import STOP_SIGNALS

    stop = threading.Event()
    heard = [name for name in STOP_SIGNALS if signal.getsignal(name) != signal.SIG_IGN]  # nohup
    before = {name: signal.signal(name, lambda *_: stop.set()) for name in heard}
    try:
        yield stop
    finally:
        for name, handler in before.items():
            # The work is safe now, so a second Ctrl-C may end a last slow turn at once.
            signal.signal(name, signal.SIG_DFL if stop.is_set() else handler)
