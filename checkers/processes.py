"""Jobs that are mostly Python, which threads could not run side by side."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from multiprocessing.util import Finalize
from types import ModuleType
from typing import Any

import cloudpickle

type Work[Result] = Callable[[threading.Event, ExitStack], Callable[[int], Result]]
"""Called once in each process, with its stop and its clean-up. It gives what does one job."""

STOP_SIGNALS = [name for name in signal.Signals if name.name in ("SIGINT", "SIGTERM", "SIGHUP")]
POLL_SECONDS = 0.02

_set_up: Callable[[], Callable[[int], Any]]  # in a worker


def in_processes[Result](
    work: Work[Result], jobs: Sequence[int], processes: int, stop: threading.Event, grace: float
) -> Generator[Result]:
    """The jobs' results in order. After `stop`, a job has `grace` seconds to give one."""
    if min(processes, len(jobs)) <= 1:
        with ExitStack() as cleanup:
            yield from map(work(stop, cleanup), jobs)
        return
    # A fork starts with the compiled code already loaded, but only Linux does it safely.
    forks = sys.platform == "linux" and multiprocessing.get_start_method(True) in (None, "fork")
    context = multiprocessing.get_context("fork" if forks else "spawn")
    wanted = context.RawValue("b", True)
    work = work if forks else partial(_unpickled, _pickled(work))
    pool = ProcessPoolExecutor(min(processes, len(jobs)), context, _begin, (work, wanted, grace))
    try:
        with _without_main_script():
            futures = [pool.submit(_do, job) for job in jobs]
        for future in futures:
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


@contextmanager
def _without_main_script() -> Iterator[None]:
    """A new process would run the user's script again, though the pickle has all that it needs."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _pickled(work: Work[Any]) -> bytes:
    """Plain pickle cannot carry a lambda, or a notebook's function."""
    try:
        return bytes(cloudpickle.dumps(work))
    except (TypeError, pickle.PicklingError) as error:
        raise ValueError(
            f"this cannot be shared between processes ({error}): use one thread"
        ) from None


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
