"""When a search must end: at a depth, a time or a number of nodes, or on request."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any, NamedTuple

from checkers.checks import check_number
from learner.search import pace

MAX_DEPTH, MAX_SECONDS, UNLIMITED = 99, 10**6, 2**62
DEFAULT_SECONDS = 1.0
_BRIEF_DEPTH, _BRIEF_NODES = 8, 100_000  # such searches are over before anyone could stop them
_POLL_SECONDS = 0.01
_ENTRIES_A_SECOND, _NODES_AN_ENTRY = 4_000_000, 3  # roughly what a search stores
_ENTRIES_TO_A_DEPTH = 2**20


class Limit(NamedTuple):
    """A search ends at the first that it reaches. The order is that of `Player.choose`."""

    depth: int | None = None
    seconds: float | None = None
    nodes: int | None = None

    def checked(self, usual: Limit) -> Limit:
        """This limit, or the usual one if this is none at all."""
        if self.depth is not None:
            check_number("the depth", self.depth, 0, MAX_DEPTH, whole=True)
        if self.seconds is not None:
            check_number("the time in seconds", self.seconds, 0, MAX_SECONDS)
        if self.nodes is not None:
            check_number("the number of nodes", self.nodes, 1, UNLIMITED, whole=True)
        return usual if self == Limit() else self

    def scaled(self, factor: float) -> Limit:
        depth, seconds, nodes = self
        return Limit(
            depth,
            seconds and min(factor * seconds, MAX_SECONDS),
            nodes and min(math.ceil(factor * nodes), UNLIMITED),
        )

    def share_of(self, seconds: float, nodes: int) -> float:
        """How much of it a search has used, in time or in nodes."""
        return max(seconds / (self.seconds or math.inf), nodes / (self.nodes or math.inf))

    def __str__(self) -> str:
        if self.seconds is not None:
            return f"{1000 * self.seconds:g} ms"
        return f"depth {self.depth}" if self.nodes is None else f"{self.nodes:,} nodes"


class Timekeeper:
    """Holds one search to its limit."""

    def __init__(self, limit: Limit, stop: Event | None, flexible: bool = False) -> None:
        self._usual = limit = limit.checked(Limit(seconds=DEFAULT_SECONDS))
        self._pace, self._start = pace.Pace() if flexible else None, time.perf_counter()
        self.depth, seconds, nodes = limit.scaled(pace.MOST) if flexible else limit
        self._nodes, self._stop, self._has_move = nodes or UNLIMITED, stop, False
        self._deadline = math.inf if seconds is None else self._start + seconds
        timed = math.inf if limit.seconds is None else limit.seconds * _ENTRIES_A_SECOND
        deep = math.inf if limit.depth is None else _ENTRIES_TO_A_DEPTH
        self.entries = int(min(timed, deep, (limit.nodes or UNLIMITED) / _NODES_AN_ENTRY))
        """How many entries of the transposition table the search may be expected to need."""

    def depths(self, state: Any) -> Iterator[int]:
        """Each depth to search in turn. The first is always finished, so that there is a move."""
        yield 1
        state["node_limit"], self._has_move = self._nodes, True
        for depth in range(2, 1 + (MAX_DEPTH if self.depth is None else self.depth)):
            if self.reached(state) or self._is_called_off() or self._has_had_its_share(state):
                return
            yield depth

    def reached(self, state: Any) -> bool:
        return bool(state["nodes"] >= state["node_limit"])

    def run(self, state: Any, search: Callable[[], None]) -> None:
        """Compiled code sees no clock and no Ctrl-C, so this thread watches it run in another."""
        shallow = self.depth is not None and self.depth <= _BRIEF_DEPTH
        if (shallow or self._nodes <= _BRIEF_NODES) and self._deadline == math.inf:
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

    def _has_had_its_share(self, state: Any) -> bool:
        if not self._pace:
            return False
        used = self._usual.share_of(time.perf_counter() - self._start, int(state["nodes"]))
        return used > self._pace.share(int(state["best"]), float(state["best_score"]))

    def _is_called_off(self) -> bool:
        return time.perf_counter() >= self._deadline or bool(self._stop and self._stop.is_set())
