"""A model's history of learning, as charts and as CSV. Nothing here waits for Numba.

Scores are drawn where the history has them: `learner.runs.scores` measures them.

>>> from learner import train
>>> curve = Curve.of(train(games=100))
>>> [chart.title for chart in learning_charts(curve)]
['Weights', 'Error', 'Score against material', 'Length of a game']
"""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np

from checkers.app.charts.chart import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    YELLOW,
    Axis,
    Chart,
    Rule,
    Series,
)
from checkers.app.text import symbol
from checkers.files import atomic_write
from learner.ewma import EWMA
from learner.model import Checkpoint, Model, history_rows

WEIGHT_COLOURS = (GREY, BLUE, ORANGE, GREEN, PINK, YELLOW, PURPLE)
EARLIER_COLOURS = (ORANGE, GREEN, PINK, PURPLE, YELLOW, RED)
SMOOTHING = 0.2  # the learning factor of the EWMA that calms a noisy curve

_GAMES = Axis("games played", low=0, scale="log", whole=True)
_NO_GAMES = "No games have been played yet"


@dataclass(frozen=True, eq=False)
class Curve:
    """One run's history, or those of one run on several seeds, drawn as their mean and spread."""

    label: str
    histories: Sequence[Sequence[Checkpoint]]
    names: Sequence[str]  # of the weights that it follows

    @classmethod
    def of(cls, *models: Model, label: str = "") -> Self:
        return cls(label, [model.history for model in models], models[0].kind.names)

    @cached_property
    def yardsticks(self) -> list[str]:
        """The names of the scores that were measured."""
        return sorted({name for point in self.histories[0] for name in point.scores})

    def series(
        self, read: Callable[[Checkpoint], float | None], label: str, **style: Any
    ) -> Series:
        """One quantity, at the counts of games where every history has it."""
        readings = [
            {point.games: value for point in history if (value := read(point)) is not None}
            for history in self.histories
        ]
        games = sorted(set(readings[0]).intersection(*readings[1:]))
        values = np.array([[reading[count] for count in games] for reading in readings])
        if len(values) == 1:
            return Series(label, np.array(games), values[0], **style)
        mean, spread = values.mean(axis=0), values.std(axis=0, ddof=1)
        return Series(label, np.array(games), mean, band=(mean - spread, mean + spread), **style)


def weight_colour(index: int) -> int:
    return WEIGHT_COLOURS[index % len(WEIGHT_COLOURS)]


def learning_charts(curve: Curve, *earlier: Curve) -> list[Chart]:
    """Every chart that applies. Patterns have too many weights to follow one by one."""
    makers = [weights_chart] * bool(curve.names) + [error_chart, score_chart, length_chart]
    return [make(curve, *earlier) for make in makers]


def weights_chart(curve: Curve, *earlier: Curve, brief: bool = False) -> Chart:
    """The weights, over earlier runs' in faded colours. A `brief` legend has only the symbols."""

    def line(run: Curve, index: int) -> Series:
        label = symbol("w", index, "" if brief else run.names[index])
        return run.series(
            lambda point: point.weights[index] if point.weights else None,
            label if run is curve else "",
            colour=weight_colour(index),
            faded=run is not curve,
        )

    lines = [line(run, index) for run in (*earlier, curve) for index in range(len(run.names))]
    axis = _value_axis("weight", lines)
    has_played = any(np.any(line.x) for line in lines)
    return Chart("Weights", _GAMES, axis, lines if has_played else [], empty=_NO_GAMES)


def error_chart(curve: Curve, *earlier: Curve) -> Chart:
    lines = list(_smoothed(lambda point: point.error, curve, earlier))
    axis = replace(_value_axis("RMS error", lines), low=0)
    return Chart("Error", _GAMES, axis, lines, empty=_NO_GAMES)


def length_chart(curve: Curve, *earlier: Curve) -> Chart:
    lines = list(_smoothed(lambda point: point.plies, curve, earlier))
    return Chart("Length of a game", _GAMES, Axis("plies", low=0), lines, empty=_NO_GAMES)


def score_chart(curve: Curve, *earlier: Curve, brief: bool = False) -> Chart:
    """The score against each yardstick. A `brief` legend leaves out the opponents' depths."""

    def line(run: Curve, name: str, colour: int) -> Series:
        dashed = name.startswith("greedy")
        label = name.partition(",")[0] if brief else name
        if run is not curve:
            label = "" if dashed else run.label
        return run.series(lambda point: point.scores.get(name), label, colour=colour, dashed=dashed)

    lines = [
        line(run, name, colour)
        for run, colour in _coloured(curve, earlier)
        for name in run.yardsticks
    ]
    axis = Axis("score", 0, 1, percent=True)
    title, empty = "Score against material", "No score has been measured yet"
    return Chart(title, _GAMES, axis, lines, [Rule(y=0.5)] if lines else [], empty=empty)


def save_history(models: Sequence[Model], path: str | Path) -> None:
    """Write a CSV file with a row for each checkpoint of each model."""
    rows, text = history_rows(models), io.StringIO()
    # A score's name comes from a model's file. Its prefix keeps a spreadsheet from running it.
    names = dict.fromkeys(chain(["seed", "games", "error", "plies"], *rows))
    table = csv.DictWriter(text, sorted(names, key=lambda name: name.startswith("score")))
    table.writeheader()
    table.writerows(rows)
    with atomic_write(path) as file:
        file.write(text.getvalue().encode())


def _smoothed(
    read: Callable[[Checkpoint], float], curve: Curve, earlier: Sequence[Curve]
) -> Iterator[Series]:
    """Each run's average, with the newest run's own values faintly behind."""
    for run, colour in _coloured(curve, earlier):
        # A run's first checkpoint comes before any game, so it has measured nothing.
        raw = run.series(
            lambda point: read(point) if point.plies else None, run.label, colour=colour
        )
        if raw.band:  # a mean over seeds is calm already
            yield replace(raw, label=run.label or "mean ± standard deviation")
            continue
        if run is curve:
            yield replace(raw, label="" if earlier else "measured", faded=True)
        average = EWMA(SMOOTHING).smooth(np.asarray(raw.y).tolist())
        yield replace(raw, label=run.label if earlier else "smoothed (EWMA)", y=average)


def _coloured(curve: Curve, earlier: Sequence[Curve]) -> list[tuple[Curve, int]]:
    colours = EARLIER_COLOURS * len(earlier)
    return [*zip(earlier, colours, strict=False), (curve, BLUE)]


def _value_axis(label: str, lines: Sequence[Series]) -> Axis:
    """Logarithmic if a run has diverged, which would otherwise flatten all the rest."""
    largest = max((np.abs(np.asarray(line.y)).max(initial=0) for line in lines), default=0)
    return Axis(label, scale="log" if largest > 200 else "linear")
