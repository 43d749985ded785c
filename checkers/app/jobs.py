"""Background jobs. Their results and errors arrive on the window's thread, between frames."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Any


class Job:
    def __init__(self, inbox: SimpleQueue[tuple[Job, Callable[[], object]]]) -> None:
        self.stop = threading.Event()  # set it to end the work early and still get the result
        self.cancelled = False
        self.running = True  # until its result or error has been delivered
        self._inbox = inbox

    def cancel(self) -> None:
        """Stop the work. Nothing more of it will be delivered."""
        self.cancelled = True
        self.running = False
        self.stop.set()

    def post(self, callback: Callable[[], object]) -> None:
        """From the work: have `callback` called on the window's thread, to report progress."""
        self._inbox.put((self, callback))


class Worker:
    def __init__(self, on_error: Callable[[Exception], object]) -> None:
        self._on_error = on_error
        self._inbox: SimpleQueue[tuple[Job, Callable[[], object]]] = SimpleQueue()
        self._threads: dict[Job, threading.Thread] = {}
        self._held: list[threading.Thread] | None = None

    def start[T](
        self,
        work: Callable[[Job], T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Run `work(job)` on a thread of its own. Long work should watch `job.stop`."""
        job = Job(self._inbox)

        def finish(callback: Callable[[Any], object] | None, outcome: object) -> None:
            job.running = False
            if callback:
                callback(outcome)

        def run() -> None:
            try:
                job.post(partial(finish, on_done, work(job)))
            except Exception as error:
                job.post(partial(finish, on_error or self._on_error, error))

        self._threads = {
            old: each for old, each in self._threads.items() if each.is_alive() or not each.ident
        }
        self._threads[job] = threading.Thread(target=run, daemon=True)
        if self._held is None:
            self._threads[job].start()
        else:
            self._held.append(self._threads[job])
        return job

    @contextmanager
    def holding_back(self) -> Iterator[None]:
        """Jobs that are asked for meanwhile begin afterwards, and so cannot slow a frame."""
        self._held = []
        try:
            yield
        finally:
            held, self._held = self._held, None
            for thread in held:
                thread.start()

    @property
    def busy(self) -> bool:
        return (
            any(each.is_alive() for each in self._threads.values())
            or bool(self._held)
            or not self._inbox.empty()
        )

    def deliver(self) -> bool:
        """Call what the jobs have posted. Returns whether there was anything."""
        waiting = self._inbox.qsize()
        for _ in range(waiting):
            job, callback = self._inbox.get()
            if not job.cancelled:
                try:
                    callback()
                except (ValueError, OSError) as error:
                    self._on_error(error)
        return waiting > 0

    def close(self) -> None:
        """Cancel every job, and give each a moment to end."""
        for job in self._threads:
            job.cancel()
        for thread in self._threads.values():
            thread.join(0.05)
