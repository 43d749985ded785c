"""Getting the compiled code ready behind the window.

Compiling holds Python's lock, and would make frames stutter. So on a first launch two other
processes fill the cache, one with the search and one with the endings' solver.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from checkers.code_cache import ROOT, code_folder

_processes: list["subprocess.Popen[bytes]"] = []


def load_rules() -> None:
    from checkers.game import Game

    game = Game()
    game.push(game.legal_moves()[0])


def load_search() -> None:
    from learner import Player, load_model
    from learner.value.files import shipped_models

    Player(load_model(shipped_models()[0]), tables=False)


def load_endgames() -> None:
    from checkers.game import Game
    from learner.endgames.ending import TWO_KINGS, Ending
    from learner.endgames.store import load_tables

    load_tables(2)
    Ending(Game(TWO_KINGS)).refine()


@contextmanager
def filling_cache() -> Iterator[None]:
    """Keep the two processes at work, unless they have done it for this code before."""
    stamp = code_folder() / "filled"
    with suppress(OSError):  # with no cache to fill, the window compiles for itself
        if stamp.parent.is_dir() and not stamp.exists():
            _processes.extend(_start(job.__name__) for job in (load_search, load_endgames))
    try:
        yield
    finally:
        started, _processes[:] = _processes.copy(), []
        if started and all(process.poll() == 0 for process in started):
            with suppress(OSError):
                stamp.touch()
        for process in started:
            process.kill()
            process.wait()


def is_filling() -> bool:
    return any(process.poll() is None for process in _processes.copy())


def wait_for_cache() -> None:
    for process in _processes.copy():
        if process.wait() and not _processes:
            raise InterruptedError("the window has closed")  # so start no compiling now


def _start(job: str) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-c", f"from {__name__} import {job}; {job}()"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONSAFEPATH": "1"}
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
