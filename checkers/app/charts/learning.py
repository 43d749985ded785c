"""A model's history of learning, as charts and as CSV. Nothing here waits for Numba.

Scores are drawn where the history has them: `learner.runs.scores` measures them.

>>> from learner import train
>>> curve = Curve.of(train(games=100))
>>> [chart.title for chart in learning_charts(curve)][2:]
['Weights', 'Error', 'Length of a game']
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
from learner.model import AGREEMENT, Checkpoint, Model, history_rows

WEIGHT_COLOURS = (GREY, BLUE, ORANGE, GREEN, PINK, YELLOW, PURPLE, RED)
EARLIER_COLOURS = (ORANGE, GREEN, PINK, PURPLE, YELLOW, RED)
SMOOTHING = 0.2  # the learning factor of the EWMA that calms a noisy curve

_GAMES = Axis("games played", low=0, scale="log", whole=True)
_NO_GAMES, _NO_SCORES = "No games have been played yet", "Nothing has been measured yet"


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
        return sorted({name for point in self.histories[0] for name in point.scores} - {AGREEMENT})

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


def weight_colours(weights: Sequence[float]) -> dict[int, int]:
    """Of the weights that a chart follows. Where there are many, those are the largest."""
    largest = sorted(range(len(weights)), key=lambda index: -abs(weights[index]))
    shown = sorted(largest[: len(WEIGHT_COLOURS)])
    spare = [colour for index, colour in enumerate(WEIGHT_COLOURS) if index not in shown]
    return {i: WEIGHT_COLOURS[i] if i < len(WEIGHT_COLOURS) else spare.pop() for i in shown}


def learning_charts(curve: Curve, *earlier: Curve) -> list[Chart]:
    """Every chart that applies. Patterns have too many weights to follow one by one."""
    weights = [weights_chart] * bool(curve.names)
    makers = [agreement_chart, score_chart, *weights, error_chart, length_chart]
    return [make(curve, *earlier) for make in makers]


def agreement_chart(curve: Curve, *earlier: Curve) -> Chart:
    lines = [
        run.series(lambda point: point.scores.get(AGREEMENT), run.label, colour=colour)
        for run, colour in _coloured(curve, earlier)
    ]
    axis = Axis("error removed", 0, 1, percent=True)
    return Chart(AGREEMENT.capitalize(), _GAMES, axis, lines, empty=_NO_SCORES)


def weights_chart(curve: Curve, *earlier: Curve, brief: bool = False) -> Chart:
    """The weights, over earlier runs' in faded colours. A `brief` legend has only the symbols."""

    def line(run: Curve, index: int) -> Series:
        label = symbol("w", index, "" if brief else run.names[index])
        return run.series(
            lambda point: point.weights[index] if point.weights else None,
            label if run is curve else "",
            colour=colours[index],
            faded=run is not curve,
        )

    colours = weight_colours(curve.histories[0][-1].weights if curve.histories[0] else ())
    alike = [run for run in earlier if run.names == curve.names]
    behind, lines = ([line(r, i) for r in runs for i in colours] for runs in (alike, [curve]))
    title = "Weights" if len(curve.names) <= len(WEIGHT_COLOURS) else "The largest weights"
    shown = behind + lines if any(np.any(line.x) for line in behind + lines) else []
    return Chart(title, _GAMES, _value_axis("weight", lines, behind), shown, empty=_NO_GAMES)


def error_chart(curve: Curve, *earlier: Curve) -> Chart:
    lines = list(_smoothed(lambda point: point.error, curve, earlier))
    axis = _value_axis("RMS error", lines[len(earlier) :], lines[: len(earlier)])
    return Chart("Error", _GAMES, replace(axis, low=0), lines, empty=_NO_GAMES)


def length_chart(curve: Curve, *earlier: Curve) -> Chart:
    lines = list(_smoothed(lambda point: point.plies, curve, earlier))
    return Chart("Length of a game", _GAMES, Axis("plies", low=0), lines, empty=_NO_GAMES)


def score_chart(curve: Curve, *earlier: Curve, brief: bool = False) -> Chart:
    """The score against each yardstick. A `brief` legend leaves out the opponents' depths."""

    def line(run: Curve, name: str, colour: int) -> Series:
        dashed = name.startswith("greedy")
        label = name.partition(",")[0] if brief else name
        if earlier:
            label = "" if dashed else run.label
        return run.series(lambda point: point.scores.get(name), label, colour=colour, dashed=dashed)

    lines = [
        line(run, name, colour)
        for run, colour in _coloured(curve, earlier)
        for name in run.yardsticks
    ]
    axis = Axis("score", 0, 1, percent=True)
    rules = [Rule(y=0.5)] if lines else []
    return Chart("Score against material", _GAMES, axis, lines, rules, empty=_NO_SCORES)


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


def _value_axis(label: str, present: Sequence[Series], earlier: Sequence[Series]) -> Axis:
    """A run that has diverged must not flatten the rest. If it is the present one the axis is
    logarithmic, and if not it leaves the chart."""
    ours, theirs = (
        max((np.abs(np.asarray(line.y)).max(initial=0) for line in lines), default=0)
        for lines in (present, earlier)
    )
    if ours > 200:
        return Axis(label, scale="log")
    reach = max(1.5 * ours, 25.0)
    return Axis(label, -reach, reach) if theirs > 2.5 * reach else Axis(label)
