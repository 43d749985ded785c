"""The explorer with large collections, stepping through a large tree, and the clock."""

import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import Row, peak_megabytes

FILES, GAMES_A_FILE = 10, 25_000
LISTED_GAMES, TREE_MOVES = 67_000, 2000
CLOCK_GAMES, CLOCK_SECONDS = 200, 10


def measure() -> Iterator[Row]:
    yield from explorer_and_tree()
    yield clock()


def explorer_and_tree() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number}.pdn" for number in range(FILES)]
        with ProcessPoolExecutor() as pool:
            list(pool.map(_write_games, paths, range(FILES)))
        yield from _in_a_new_window(_add, folder, paths)
        yield from _in_a_new_window(_explore, folder, paths)
        _write_games(long := Path(folder) / "long.pdn", FILES, LISTED_GAMES)
        yield from _in_a_new_window(_list, folder, [long])
        yield from _in_a_new_window(_step, folder, paths)


def clock() -> Row:
    with ProcessPoolExecutor(2) as pool:
        lowest = [left for half in pool.map(_time_left, range(2)) for left in half]
    lost = sum(seconds <= 0 for seconds in lowest)
    label = f"Lost on time, of {len(lowest)} games at {CLOCK_SECONDS} s each"
    return Row(label, f"{lost}; the least time left was {min(lowest):.2f} s", "0", not lost)


def _time_left(seed: int) -> list[float]:
    """Champion has the clock. Expert, who holds out long, needs no time to speak of."""
    from checkers.ballots import ballots
    from checkers.game import game_after
    from checkers.pieces import SIDES
    from learner import Player, load_model
    from learner.budget import Budget
    from learner.levels import LEVELS

    players = {side: Player(load_model("patterns")) for side in SIDES}
    chance, lowest = random.Random(seed), []
    for number in range(CLOCK_GAMES // 2):
        game, left = game_after(" ".join(chance.choice(ballots()).moves)), float(CLOCK_SECONDS)
        while not game.outcome() and left > 0:
            player, start = players[game.turn], time.perf_counter()
            if game.turn == SIDES[number % 2]:
                game.push(LEVELS[7].choose(player, game, chance, budget=Budget(left)))
                left -= time.perf_counter() - start
            else:
                game.push(LEVELS[6].choose(player, game, chance))
        lowest.append(left)
    return lowest


def _write_games(path: Path, seed: int, games: int = GAMES_A_FILE) -> None:
    """Random games of up to 60 plies. As in real ones, a few openings are common."""
    from checkers import Game

    chance = random.Random(seed)
    with path.open("w") as file:
        for number in range(games):
            game = Game()
            for ply in range(60):
                if legal := game.legal_moves():
                    game.push(chance.choice(legal[: 2 if ply < 6 else None]))
            moves = (f"{n // 2 + 1}. " * (1 - n % 2) + str(m) for n, m in enumerate(game.moves))
            tags = f'[Event "Open {seed}"]\n[Black "A {number}"]\n[White "B {number}"]'
            print(tags, *moves, chance.choice(["1-0", "0-1", "1/2-1/2"]), "\n", file=file)


def _in_a_new_window[T](job: Callable[..., T], folder: str, paths: list[Path]) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_window, job, folder, paths).result()


def _with_window[T](job: Callable[..., T], folder: str, paths: list[Path]) -> T:
    os.environ |= {"CHECKERS_DATA": folder, "SDL_AUDIODRIVER": "dummy"}
    os.environ.setdefault("SDL_VIDEODRIVER", "x11" if "DISPLAY" in os.environ else "dummy")
    import sys

    start = time.perf_counter()
    from checkers.app.window.frame import THREAD_TURN_SECONDS, App

    sys.setswitchinterval(THREAD_TURN_SECONDS)
    app = App()
    app.window.size = (1280, 800)
    _frames(app, lambda: app.ready)
    launch = time.perf_counter() - start
    _frames(app, lambda: not app.worker.busy)
    try:
        return job(app, paths, launch)
    finally:
        app.close()


def _frame(app: Any, action: Callable[[], object] = lambda: None) -> float:
    start = time.perf_counter()
    action()
    app.ui.redraw()
    app.step()
    took = time.perf_counter() - start
    time.sleep(max(1 / 60 - took, 0))
    return took


def _frames(app: Any, until: Callable[[], object]) -> list[float]:
    frames = [_frame(app)]
    while not until():
        frames.append(_frame(app))
    return frames


def _row(measure: str, frames: list[float]) -> Row:
    slow = float(np.percentile(frames, 99))
    result = f"{1000 * slow:.1f} ms; at worst {1000 * max(frames):.0f} ms"
    return Row(f"{measure}, 99th percentile", result, "16 ms", slow <= 0.016)


def _add(app: Any, paths: list[Path], launch: float) -> list[Row]:
    controller = app.screen("play").controller
    controller.configure(panel="explorer")
    start = time.perf_counter()
    controller.collections.add(paths[0])
    while paths[0] not in controller.collections.indexes:
        app.step()
        time.sleep(1 / 60)
    took = time.perf_counter() - start
    for path in paths:
        controller.collections.add(path)
    frames = _frames(app, lambda: not controller.collections.progress)
    return [
        Row("Launch with no collection", f"{launch:.2f} s"),
        Row(f"Adding {GAMES_A_FILE:,} games", f"{took:.1f} s", "10 s", took <= 10),
        _row("A frame while more are added", frames),
        Row(f"Memory, adding {FILES} such files", f"{peak_megabytes():.0f} MB"),
    ]


def _explore(app: Any, paths: list[Path], launch: float) -> list[Row]:
    from checkers import Game

    controller, chance, frames = app.screen("play").controller, random.Random(1), []
    assert len(controller.collections.indexes) == FILES
    controller.configure(animation=False)
    controller.study(Game().fen())
    for _ in range(40):
        for _ in range(10):
            move = chance.choice(controller.session.game.legal_moves()[:2])
            frames.append(_frame(app, partial(controller.try_line, [move])))
        frames.append(_frame(app, partial(controller.go_to, 0)))
    memory, games = peak_megabytes(), f"{FILES * GAMES_A_FILE:,} games"
    for path in paths:
        controller.collections.remove(path)
    return [
        Row(f"Launch with {games}", f"{launch:.2f} s"),
        _row(f"A move, the explorer's answer and their frame, with {games}", frames),
        Row("Memory then", f"{memory:.0f} MB", "500 MB", memory <= 500),
    ]


def _list(app: Any, paths: list[Path], _: float) -> list[Row]:
    start, before = time.perf_counter(), peak_megabytes()
    app.screen("play").on_drop(paths[0])
    frames = _frames(app, lambda: app.ui.overlays)
    first = time.perf_counter() - start
    frames += _frames(app, lambda: not app.worker.busy)
    whole, memory = time.perf_counter() - start, peak_megabytes()
    return [
        Row(f"Listing {LISTED_GAMES:,} games: the first", f"{first:.2f} s", "1 s", first <= 1),
        Row("All of them", f"{whole:.1f} s"),
        _row("A frame meanwhile", frames),
        Row("Peak memory", f"{memory:.0f} MB, from {before:.0f}", "400 MB", memory <= 400),
    ]


def _step(app: Any, *_: object) -> list[Row]:
    from checkers import Game
    from checkers.app.play.session import Session
    from checkers.pdn import Record

    record, chance = Record.from_game(Game()), random.Random(1)
    nodes = {record.root: None}
    while len(nodes) <= TREE_MOVES:
        node = chance.choice([*nodes])
        node.comment = "A remark of a few words on this move." * (chance.random() < 0.5)
        for _ in range(12):
            if legal := node.game().legal_moves():
                nodes[node := node.add(chance.choice(legal))] = None
    screen = app.screen("play")
    screen.controller.configure(panel="game", animation=True)
    screen.controller.start(Session(record, study=True))
    _frame(app)
    keys = chance.choices(
        ["right", "left", "down", "v", "b", "home"], [50, 10, 10, 20, 5, 2], k=1500
    )
    steps = [_frame(app, partial(screen.on_key, key)) for key in keys]
    screen.controller.go_to(3)
    edits = [_frame(app, lambda: screen.on_key("!")) for _ in range(20)]
    return [
        _row(f"Stepping through {len(nodes) - 1:,} moves in nested variations", steps),
        Row("Marking one of them", f"{1000 * np.median(edits):.0f} ms"),
    ]
