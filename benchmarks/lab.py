"""The lab: a slider's frame on 100,000 samples, each command, and the learners beside peers."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.harness import Row, command, seconds

FRAME, ANSWER = 1 / 60, 3.0  # seconds
SAMPLES = 100_000
SLIDERS = (
    ("Learning factor", {"topic": "ewma", "stream": "length"}),
    ("Samples seen", {}),
    ("Learning rate", {"topic": "delta"}),
    ("Leave out", {"topic": "perceptron", "task": "material"}),
    ("Leave out", {"task": "winner"}),
    ("Leave out", {"all_features": True}),
    ("Samples seen", {}),
)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        quiet = {"CHECKERS_DATA": folder, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        with mock.patch.dict(os.environ, quiet):
            yield from sliders()
            yield from commands(Path(folder))
    yield from peers()


def sliders(clock: Callable[[], float] = time.perf_counter) -> Iterator[Row]:
    """From the mouse's move to the finished frame, at 1280x800."""
    import pygame

    from checkers.app.window.frame import App

    app = App("lab", {"games": SAMPLES})
    app.window.size = 1280, 800

    def settle() -> None:
        while app.worker.busy:
            time.sleep(0.01)
            app.step()
        app.draw()

    def frame(kind: int, pixel: tuple[int, int]) -> float:
        pygame.event.post(pygame.Event(kind, pos=pixel, button=pygame.BUTTON_LEFT))
        start = clock()
        app.step()
        return clock() - start

    try:
        settle()
        for label, options in SLIDERS:
            lab = app.screen("lab").lab
            app.show("lab", **options)
            lab.turn(leave_out=0.0)
            settle()
            total = lab.report.total
            track = next(region.rect for region in app.ui.regions if region.label == label)
            frame(pygame.MOUSEBUTTONDOWN, track.midleft)
            path = [(x, track.centery) for x in range(track.left, track.right, 3)]
            times = [frame(pygame.MOUSEMOTION, pixel) for pixel in path]
            frame(pygame.MOUSEBUTTONUP, path[-1])
            setup, slow = lab.setup, statistics.quantiles(times, n=20)[-1]
            page = setup.topic
            if page == "perceptron":
                page += f", {setup.task}, {6 if setup.all_features else 2} features"
            yield Row(
                f'Lab slider "{label}" ({page}), {total:,} samples',
                f"median {1e3 * statistics.median(times):.1f} ms, 95% within {1e3 * slow:.1f} ms",
                f"{1e3 * FRAME:.1f} ms",
                slow <= FRAME,
            )
    finally:
        app.close()


def commands(folder: Path) -> Iterator[Row]:
    for topic in ("ewma", "delta", "perceptron"):
        for note, options in ("", ()), (" --plot", ("--plot", folder / "plot.png")):
            took = seconds(partial(command, "lab", topic, *options))
            yield Row(f"`lab {topic}{note}`", f"{took:.2f} s", f"{ANSWER:g} s", took <= ANSWER)
        took = seconds(partial(command, "lab", topic, "--games", 30_000), repeats=1)
        yield Row(f"`lab {topic}` on ten times the games", f"{took:.2f} s")


def peers() -> Iterator[Row]:
    import pandas as pd
    from sklearn import linear_model

    from learner import EWMA, Perceptron
    from learner.lab.samples import ALL_FEATURES, LabTask
    from learner.lab.statistics import gather

    def row(what: str, ours: Callable[[], object], peer: str, theirs: Callable[[], object]) -> Row:
        mine, other = seconds(ours, 7), seconds(theirs, 7)
        return Row(what, f"{1e3 * mine:.2f} ms, {other / mine:.1f} times as fast as {peer}")

    array = np.random.default_rng(1).normal(size=SAMPLES)
    for values in (array, array.tolist()):
        yield row(
            f"`EWMA.smooth` on {SAMPLES:,} values ({type(values).__name__})",
            partial(EWMA(0.1).smooth, values),
            "pandas",
            lambda values=values: pd.Series(values).ewm(alpha=0.1, adjust=False).mean(),
        )

    samples = LabTask.of(
        gather("self-play", 8_000), "winner", ALL_FEATURES, SAMPLES, seed=1
    ).training
    x, y = samples.inputs[samples.order, 1:], samples.labels[samples.order]
    batch = linear_model.Perceptron(shuffle=False, max_iter=1, tol=None)
    what, theirs = f"`Perceptron.learn_many` on {len(samples):,} samples", partial(batch.fit, x, y)
    yield row(what, lambda: Perceptron().learn_many(x, y), "scikit-learn", theirs)

    ours, few = Perceptron(), range(300)
    yield row(
        f"`Perceptron.learn_one`, {len(few)} calls",
        lambda: [ours.learn_one(x[n], y[n]) for n in few],
        "scikit-learn's `partial_fit`",
        lambda: [batch.partial_fit(x[n : n + 1], y[n : n + 1]) for n in few],
    )
