"""Training flat out in the window against the command, the window's frames, and `--seeds`."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.harness import Row, command, seconds

GAMES = 500_000
SEEDS = 8
FRAME_SECONDS = 0.016


def measure(games: int = GAMES) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as data, mock.patch.dict(os.environ, CHECKERS_DATA=data):
        _command_seconds(1)  # so that nothing below waits for the compiler
        in_command = games / _in_python(games)
        taken, frames = _in_window(games, Path(data) / "window.npz")
        share = games / taken / in_command
        result = f"{games / taken:,.0f} against {in_command:,.0f} games a second: {share:.0%}"
        yield Row("Flat out in the window, against `train`", result, "80%", share >= 0.8)

        quick, worst = float(np.mean(np.array(frames) < FRAME_SECONDS)), 1000 * max(frames)
        result = f"{quick:.1%} of {len(frames):,} drawn; the slowest {worst:.0f} ms"
        yield Row("Frames under 16 ms meanwhile", result, "99%", quick >= 0.99)

        each = games // 4
        one, two = (_command_seconds(each, "--seeds", SEEDS, "--threads", n) for n in (1, 2))
        label = f"`train --seeds {SEEDS} --games {each}`, two cores against one"
        yield Row(label, f"{one / two:.2f} times", "1.7 times", one / two >= 1.7)


def _in_python(games: int) -> float:
    """The command's own call, with the code loaded as it is in the window."""
    from learner import train

    train(1)
    return seconds(lambda: train(games), repeats=1)


def _command_seconds(games: int, *options: object) -> float:
    return float(json.loads(command("train", "--games", games, "--json", *options))["seconds"])


def _in_window(games: int, out: Path) -> tuple[float, list[float]]:
    """The seconds that the games took, and those of each turn of the loop that drew a frame."""
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    from checkers.app.train.run_thread import SPEEDS
    from checkers.app.window.frame import App
    from learner import train

    train(1)  # the compiled code is loaded, as it is by the time a user presses Run
    app = App("train")
    step, draw, frames, times = app.step, app.draw, [], []
    drawn = []

    def timed_step() -> None:
        began = time.perf_counter()
        drawn.clear()
        step()
        if times and drawn:
            frames.append(time.perf_counter() - began)
        if not times and (not app.ready or app.worker.busy):
            return
        controller = app.screen("train").controller
        if not times:
            controller.begin(train(0), games, out)
            controller.thread.set_speed(SPEEDS[-1])
            controller.thread.play()
            times.append(time.perf_counter())
        elif controller.thread.stepper.finished:
            times.append(time.perf_counter())
            app.running = False

    app.step, app.draw = timed_step, lambda: drawn.append(draw())
    app.run()
    return times[1] - times[0], frames
