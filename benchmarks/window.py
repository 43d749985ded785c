"""The window: launching, frame times, and how soon it answers while the computer thinks.

It draws on the display if there is one, and otherwise to SDL's dummy driver.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import ROOT, Row, peak_megabytes

WATCH_SECONDS = 5.0


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for name, ready in (("first launch", 10), ("later launch", 1.5)):
            times = _in_new_process("launch", Path(folder), name)
            yield _row(f"First frame, {name}", times["frame"], 2)
            yield _row(f"A person can move, {name}", times["board"], ready)
            yield _row(f"The computer has its first move, {name}", times["move"], ready)
        times = _in_new_process("play", Path(folder), "play")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("first launch", "later launch"):
            for screen, frame in _in_new_process("screens", Path(folder), name).items():
                yield _row(f"The slowest frame in opening {screen}, {name}", frame, 0.05)
        for games, peak in _in_new_process("games", Path(folder), "games").items():
            yield Row(
                f"Peak memory after {games} games, each against a new model", f"{peak:.0f} MB"
            )
    yield _row(
        "Frame at 1280x800 while the computer thinks, 99th percentile", times["frame"], 0.016
    )
    for action in ("Take back", "New game", "Close"):
        yield _row(f"{action} while the computer thinks", times[action], 0.1)
    yield Row("An idle window", f"{times['idle']:.1%} of a core", "5%", times["idle"] < 0.05)


def _row(measure: str, seconds: float, target: float) -> Row:
    def text(value: float) -> str:
        return f"{value:.2f} s" if target >= 1 else f"{1000 * value:.1f} ms"

    return Row(measure, text(seconds), text(target), seconds <= target)


def _in_new_process(job: str, folder: Path, user: str) -> dict[str, float]:
    places = {"CHECKERS_CACHE": str(folder / "cache"), "CHECKERS_DATA": str(folder / user)}
    has_display = sys.platform != "linux" or "DISPLAY" in os.environ
    drivers = {"SDL_AUDIODRIVER": "dummy"} | ({} if has_display else {"SDL_VIDEODRIVER": "dummy"})
    line = [sys.executable, "-m", "benchmarks.window", job, str(time.time())]
    output = subprocess.check_output(line, cwd=ROOT, env=os.environ | places | drivers)
    return dict(json.loads(output.splitlines()[-1]))


def _run(app: Any, script: Iterator[None]) -> None:
    """Run the window's own loop, and take a step of the script before each of its turns."""
    step = app.step

    def scripted_step() -> None:
        if next(script, "ended") == "ended":
            app.running = False
        else:
            step()

    app.step = scripted_step
    app.run()


def _until(condition: Callable[[], object]) -> Iterator[None]:
    while not condition():
        yield


def _wait(seconds: float) -> Iterator[None]:
    end = time.perf_counter() + seconds
    return _until(lambda: time.perf_counter() > end)


def launch(started: float) -> dict[str, float]:
    import checkers.app.cli  # noqa: F401 (a real launch pays for this too)
    from checkers.app.window.frame import App

    app: Any = App()
    times = {"frame": time.time() - started}

    def script() -> Iterator[None]:
        yield from _until(lambda: app.ready)
        times["board"] = time.time() - started
        from checkers.app.play import thinking

        controller = app.screen("play").controller
        thinking.REPLY_SECONDS = 0  # a pause for the eye, not work
        controller.enter(lambda entry: entry.game.parse_move("11-15"))
        yield from _until(lambda: controller.session.ply == 2)
        times["move"] = time.time() - started
        yield from _until(lambda: not app.worker.busy)

    _run(app, script())
    return times


def screens(_: float) -> dict[str, float]:
    from checkers.app.window.frame import App
    from checkers.app.window.screens import SCREENS

    app: Any = App()
    app.window.size = (1280, 800)
    slowest = dict.fromkeys(SCREENS, 0.0)

    def script() -> Iterator[None]:
        for name in SCREENS:
            calm = time.perf_counter()
            app.show(name)
            while (start := time.perf_counter()) < calm + 1:
                app.ui.redraw()
                App.step(app)
                slowest[name] = max(slowest[name], time.perf_counter() - start)
                calm = start if app.worker.busy else calm
                yield

    _run(app, script())
    return slowest


def games(_: float) -> dict[str, float]:
    from checkers.app.play import thinking
    from checkers.app.window.frame import App
    from learner import Model, load_model

    app: Any = App()
    thinking.REPLY_SECONDS, peaks, shipped = 0, {}, load_model("patterns")

    def script() -> Iterator[None]:
        yield from _until(lambda: app.ready)
        controller = app.screen("play").controller
        for number in range(1, 101):
            is_large = number % 5 == 0  # saving one takes a second
            model = shipped if is_large else load_model("six")
            controller.challenge(None, Model(model.weights * (1 - number / 1000), model.settings))
            for _ in range(3):
                controller.enter(lambda entry: entry.game.legal_moves()[0])
                yield from _until(lambda: not controller.thinking)
            controller.resign()
            yield from _until(lambda: not app.worker.busy)
            if number in (25, 50, 100):
                peaks[str(number)] = peak_megabytes()

    _run(app, script())
    return peaks


def play(_: float) -> dict[str, float]:
    import numpy as np
    import pygame

    from checkers.app.window.frame import App
    from learner.levels import LEVELS

    app: Any = App()
    app.window.size = (1280, 800)
    times: dict[str, float] = {}

    def answer(*keys: tuple[int, int]) -> float:
        start = time.perf_counter()
        for key, held in keys:
            pygame.event.post(
                pygame.Event(pygame.KEYDOWN, key=key, mod=held, scancode=0, unicode="")
            )
        App.step(app)
        return time.perf_counter() - start

    def think(controller: Any) -> Iterator[None]:
        controller.enter(lambda entry: entry.game.parse_move("11-15"))
        yield from _wait(0.5)
        assert controller.thinking

    def script() -> Iterator[None]:
        yield from _until(lambda: app.ready and not app.worker.busy)
        before = time.process_time()
        yield from _wait(WATCH_SECONDS)
        times["idle"] = (time.process_time() - before) / WATCH_SECONDS
        controller = app.screen("play").controller
        controller.configure(level=max(LEVELS), thinking_seconds=60.0)
        controller.challenge(None, None)
        yield from think(controller)
        frames = []
        for _ in _wait(WATCH_SECONDS):
            app.ui.redraw()
            frames.append(answer())
            yield
        times["frame"] = float(np.percentile(frames, 99))
        times["Take back"] = answer((pygame.K_z, pygame.KMOD_LCTRL))
        yield from think(controller)
        times["New game"] = answer((pygame.K_n, 0), (pygame.K_RETURN, 0))
        yield from think(controller)
        times["Close"] = time.perf_counter()

    _run(app, script())
    times["Close"] = time.perf_counter() - times["Close"]
    return times


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(globals()[sys.argv[1]](float(sys.argv[2]))))
    else:
        for row in measure():
            print(*row, sep=" | ")
