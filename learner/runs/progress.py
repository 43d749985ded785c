"""A line that counts a run's games. It works in a terminal and in a notebook alike."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from learner.runs.run import Run

SECONDS = 0.25  # between showings


@contextmanager
def showing_progress(run: Run, games: int) -> Iterator[None]:
    """With no games to count, nothing is shown."""
    due, target = 0.0, run.games + games

    def show(*_: object, end: str = "") -> None:
        nonlocal due
        if games and (end or time.monotonic() >= due):
            due = time.monotonic() + SECONDS
            line = f"{run.games:,} of {target:,} games, error {run.latest.error:5.1f}"
            print(f"\r{line}", end=end, file=sys.stderr, flush=True)

    run.listeners += [show] * bool(games)
    try:
        yield
    finally:
        show(end="\n")
