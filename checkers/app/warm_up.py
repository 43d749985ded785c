"""Getting the compiled code ready behind the window.

Compiling holds Python's lock, and would make frames stutter. So on a first launch two other
processes fill the cache, one with the search and one with the endgame tables.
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


def load_search(tables: bool = False) -> None:
    from learner import Player, load_model
    from learner.value.files import shipped_models

    Player(load_model(shipped_models()[0]), tables=tables)


def load_endgames() -> None:
    from learner.endgames.store import load_tables

    load_tables()
    load_search(tables=True)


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


def is_filling(tables: bool = True) -> bool:
    return any(process.poll() is None for process in _at_work(tables))


def wait_for_cache(tables: bool = True) -> None:
    for process in _at_work(tables):
        if process.wait() and not _processes:
            raise InterruptedError("the window has closed")  # so start no compiling now


def _at_work(tables: bool) -> list["subprocess.Popen[bytes]"]:
    """The search's process, and the tables' too if they are wanted."""
    return _processes[: 2 if tables else 1]


def _start(job: str) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-c", f"from {__name__} import {job}; {job}()"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONSAFEPATH": "1"}
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
