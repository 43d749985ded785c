"""When a search must end: at a depth, a time or a number of nodes, or on request."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any

from learner.searcher import UNLIMITED
from learner.settings import check_number

MAX_DEPTH = 99
MAX_SECONDS = 10**6
DEFAULT_SECONDS = 1.0
_BRIEF_DEPTH, _BRIEF_NODES = 8, 100_000  # such searches are over before anyone could stop them
_POLL_SECONDS = 0.01
_ENTRIES_A_SECOND, _NODES_AN_ENTRY = 4_000_000, 3  # roughly what a search stores
_ENTRIES_TO_A_DEPTH = 2**20


class Limits:
    def __init__(
        self, depth: int | None, seconds: float | None, nodes: int | None, stop: Event | None
    ) -> None:
        if depth is not None:
            check_number("the depth", depth, 0, MAX_DEPTH, whole=True)
        if seconds is not None:
            check_number("the time in seconds", seconds, 0, MAX_SECONDS)
        if nodes is not None:
            check_number("the number of nodes", nodes, 1, UNLIMITED, whole=True)
        if depth is seconds is nodes is None:
            seconds = DEFAULT_SECONDS
        self.depth, self._stop = depth, stop
        self._nodes = nodes or UNLIMITED
        self._deadline = math.inf if seconds is None else time.perf_counter() + seconds
        self._has_move = False
        timed = math.inf if seconds is None else seconds * _ENTRIES_A_SECOND
        deep = math.inf if depth is None else _ENTRIES_TO_A_DEPTH
        self.entries = int(min(timed, deep, self._nodes / _NODES_AN_ENTRY))
        """How many entries of the transposition table the search may be expected to need."""

    def depths(self, state: Any) -> Iterator[int]:
        """Each depth to search in turn. The first is always finished, so that there is a move."""
        state["node_limit"] = UNLIMITED
        yield 0 if self.depth == 0 else 1
        state["node_limit"], self._has_move = self._nodes, True
        for depth in range(2, 1 + (MAX_DEPTH if self.depth is None else self.depth)):
            if self.reached(state) or self._is_called_off():
                return
            yield depth

    def reached(self, state: Any) -> bool:
        return bool(state["nodes"] >= state["node_limit"])

    def run(self, state: Any, search: Callable[[], None]) -> None:
        """Compiled code sees no clock and no Ctrl-C, so this thread watches it run in another."""
        shallow = self.depth is not None and self.depth <= _BRIEF_DEPTH
        if (
            (shallow or self._nodes <= _BRIEF_NODES)
            and self._deadline == math.inf
            and not self._stop
        ):
            search()
            return
        with ThreadPoolExecutor(1) as pool:
            job = pool.submit(search)
            try:
                while not job.done() and not self._is_called_off():
                    wait([job], min(_POLL_SECONDS, self._deadline - time.perf_counter()))
            finally:
                self._deadline = 0  # in case the first depth is still under way
                if self._has_move:
                    state["node_limit"] = 0
        job.result()

    def _is_called_off(self) -> bool:
        return time.perf_counter() >= self._deadline or bool(self._stop and self._stop.is_set())
