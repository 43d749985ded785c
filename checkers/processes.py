"""Jobs that are mostly Python, which threads could not run side by side."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import ExitStack
from functools import cache, partial
from multiprocessing.util import Finalize
from typing import Any, TypeVar

import cloudpickle

Result = TypeVar("Result")
Work = Callable[[threading.Event, ExitStack], Callable[[int], Result]]
"""Called once in each process, with its stop and its clean-up. It gives what does one job."""

STOP_SIGNALS = [name for name in signal.Signals if name.name in ("SIGINT", "SIGTERM", "SIGHUP")]
POLL_SECONDS = 0.02

_set_up: Callable[[], Callable[[int], Any]]  # in a worker


def in_processes(
    work: Work[Result], jobs: Sequence[int], processes: int, stop: threading.Event, grace: float
) -> Generator[Result, None, None]:
    """The jobs' results in order. After `stop`, a job has `grace` seconds to give one."""
    if min(processes, len(jobs)) <= 1:
        with ExitStack() as cleanup:
            yield from map(work(stop, cleanup), jobs)
        return
    # A fork starts with the compiled code already loaded, but only Linux does it safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    wanted = context.RawValue("b", True)
    if context.get_start_method() == "spawn":  # plain pickle cannot carry a notebook's functions
        work = partial(_unpickled, cloudpickle.dumps(work))
    pool = ProcessPoolExecutor(min(processes, len(jobs)), context, _begin, (work, wanted, grace))
    try:
        for future in [pool.submit(_do, job) for job in jobs]:
            while not (stop.is_set() or wait([future], POLL_SECONDS).done):
                pass
            wanted.value = not stop.is_set()
            if wanted.value or not future.cancel():
                yield future.result()
    except BrokenExecutor:
        if not stop.is_set():
            raise ChildProcessError("a process died, perhaps out of memory") from None
    finally:
        wanted.value = False
        pool.shutdown(cancel_futures=True)


def _unpickled(work: bytes, stop: threading.Event, cleanup: ExitStack) -> Any:
    return cloudpickle.loads(work)(stop, cleanup)


def _begin(work: Work[Any], wanted: Any, grace: float) -> None:
    global _set_up
    stop, cleanup = threading.Event(), ExitStack()
    _set_up = cache(lambda: work(stop, cleanup))
    Finalize(None, cleanup.close, exitpriority=0)  # a worker runs no `atexit`
    for name in STOP_SIGNALS:  # the parent decides what they mean
        signal.signal(name, lambda *_: None)

    def watch() -> None:
        while wanted.value and (parent := multiprocessing.parent_process()) and parent.is_alive():
            time.sleep(POLL_SECONDS)
        stop.set()
        time.sleep(grace)
        cleanup.close()
        os._exit(1)  # compiled code, or a user's own player, hears nothing gentler

    threading.Thread(target=watch, daemon=True).start()


def _do(job: int) -> Any:
    return _set_up()(job)
