"""Share numbered jobs among processes.

A game at a small depth is mostly Python, which threads could not run side by side.
"""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

Result = TypeVar("Result")
Work = Callable[[Iterator[int]], Generator[Result, None, None]]


def in_processes(
    work: Work[Result], jobs: Sequence[int], processes: int, stopped: Callable[[], bool]
) -> Generator[Result, None, None]:
    """Run `work` in each process over the jobs that it takes, and yield results as they come."""
    # A fork starts with the compiled code already loaded, but only Linux does it safely.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    taken = context.Value("q", 0)
    workers, pipes = [], []
    try:
        for _ in range(processes):
            receiver, sender = context.Pipe(duplex=False)
            pipes.append(receiver)
            worker = context.Process(
                target=_serve, args=(work, jobs, taken, sender, pipes), daemon=True
            )
            worker.start()
            workers.append(worker)
            sender.close()
        left = len(jobs)
        while pipes and not stopped():
            ready = wait(pipes, timeout=0.05)
            for pipe in [pipe for pipe in pipes if pipe in ready]:
                try:
                    result = pipe.recv()
                except EOFError:
                    pipes.remove(pipe)
                    continue
                if isinstance(result, Exception):
                    raise result
                left -= 1
                yield result
        if left and not stopped():
            raise ChildProcessError("a process that was playing games died, perhaps out of memory")
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(1.5)
            worker.kill()  # compiled code hears no polite signal


def _serve(
    work: Work[Result],
    jobs: Sequence[int],
    taken: Any,
    sender: Connection,
    receivers: list[Connection],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that `work` can tidy up
    for receiver in receivers:  # now sending fails if the parent is killed, which ends this too
        receiver.close()

    def take() -> Iterator[int]:
        while True:
            with taken.get_lock():
                index = taken.value
                taken.value += 1
            if index >= len(jobs):
                return
            yield jobs[index]

    try:
        with closing(work(take())) as results:
            for result in results:
                sender.send(result)
    except Exception as error:
        with suppress(BrokenPipeError):
            sender.send(error)
