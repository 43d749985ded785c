"""The EWMA lesson: several learning factors and the running mean follow one stream."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

import numpy as np

from checkers.app.charts import chart
from checkers.app.charts.chart import Axis, Chart, Ring, Rule, Series
from checkers.app.lab.report import Figures, Report
from checkers.app.text import counted, number_text
from learner.lab.smoothing import SWEEP, Smoothed, smooth, sweep
from learner.lab.streams import Chance, Stream

COLOURS = (chart.PURPLE, chart.GREEN, chart.BLUE, chart.PINK, chart.YELLOW, chart.RED)
NOISY = 150  # on a stream longer than this, the fastest learners would hide the others
TO_PREDICT = "Predicting the next value", "predicted best"
TO_KEEP_LEVEL = "The distance from the true level", "kept nearest to the true level"
TRIALS = (20, 1000)  # a short and a long try at telling a stream from chance


class Rival(NamedTuple):
    name: str
    colour: chart.Colour
    run: Smoothed


class EwmaLesson:
    def __init__(self, stream: Stream) -> None:
        if len(stream.values) < 2:
            raise ValueError(
                f"a stream needs two values or more, and this has {len(stream.values)}"
            )
        self.stream = stream
        self._numbers = np.arange(1.0, len(stream.values) + 1)
        self._sweep = sweep(stream.values, stream.level)

    def report(
        self, factors: Sequence[float], own: float | None = None, seen: int | None = None
    ) -> Report:
        """`own` is one more factor, which stands out."""
        stream, values = self.stream, self.stream.values[:seen]
        follow = partial(smooth, values, level=stream.level)
        task, done = TO_PREDICT if stream.level is None else TO_KEEP_LEVEL
        rivals = [
            Rival(f"LF {factor:g}", "muted" if factor == 1 else colour, follow(factor))
            for factor, colour in zip(sorted(set(factors)), cycle(COLOURS))
        ]
        if own is not None:
            rivals.append(Rival(f"your LF {own:g}", chart.ORANGE, follow(own)))
        rivals.append(Rival("the running mean", "ink", follow(None)))
        runs = [rival.run for rival in rivals]

        main = self._main_chart(rivals, len(values))
        rows = [
            [name, *("" if x is None else main.y.value_text(x) for x in _numbers(run).values())]
            for name, _, run in rivals
        ]
        figures = Figures(task, ["", "Estimate", "RMS error"], rows)
        data: dict[str, object] = {
            "title": stream.title,
            "samples": len(values),
            "factors": [{"factor": run.factor, **_numbers(run)} for run in runs[:-1]],
            "mean": _numbers(runs[-1]),
            "best_factor": float(SWEEP[self._sweep.argmin()]),
        }
        if stream.chance:
            second, finding = self._against_chance(stream.chance, runs[-1])
            data["samples_needed"] = stream.needed
        elif len(values) < 2:
            second, finding = self._error_chart(own), "The first value is the first estimate."
        else:
            best = min(rivals, key=lambda rival: rival.run.error or 0)
            second = self._error_chart(own)
            finding = f"After {counted(len(values), stream.unit)}, {best.name} has {done}."
            if own is not None:
                before, after = (number_text(x, 6) for x in runs[-2].estimates[-2:])
                sum_ = f"{1 - own:g} × {before} + {own:g} × {number_text(values[-1])}"
                finding += f"\nYour factor's last step was {sum_} = {after}."
        charts = [second, main] if stream.chance else [main, second]
        return Report(len(values), len(stream.values), charts, figures, finding, data)

    def _main_chart(self, rivals: list[Rival], seen: int) -> Chart:
        stream, lines = self.stream, []
        for name, colour, run in sorted(rivals, key=lambda rival: -(rival.run.factor or 0)):
            is_wild = run.factor == 1 or (seen > NOISY and (run.factor or 0) >= 0.3)
            faded = is_wild and colour != chart.ORANGE
            if stream.chance and colour not in (chart.ORANGE, "ink"):
                continue  # values of 0 and 1 make a scribble of the others
            lines.append(Series(name, self._numbers[:seen], run.estimates, colour, faded=faded))
        first = max(0, seen - NOISY) if stream.chance else 0
        return Chart(
            "One memory cell, and the mean" if stream.chance else stream.title,
            Axis(f"{stream.unit}s", first, max(seen, min(len(stream.values), 100)), whole=True),
            Axis(stream.quantity, percent=stream.is_share),
            lines,
            [Rule(label, x=after + 0.5) for label, after in stream.events]
            + [Rule("the true level", y=stream.level)] * (stream.level is not None),
            empty="Press Run or Step",
        )

    def _error_chart(self, own: float | None) -> Chart:
        best = int(self._sweep.argmin())
        return Chart(
            "Error on the whole stream",
            Axis("learning factor", 0, 1, "log", knee=0.001),
            Axis("RMS error", percent=self.stream.is_share),
            [Series("", SWEEP, self._sweep)],
            [] if own is None else [Rule("yours", x=own, colour=chart.ORANGE)],
            [Ring(f"least, at {SWEEP[best]:.2g}", SWEEP[best], self._sweep[best])],
        )

    def _against_chance(self, chance: Chance, mean: Smoothed) -> tuple[Chart, str]:
        stream, seen = self.stream, len(mean.estimates)
        numbers = np.geomspace(1, len(stream.values), 120)
        band = chance.mean - chance.reach(numbers), chance.mean + chance.reach(numbers)
        level = np.full(len(numbers), chance.mean)
        picture = Chart(
            f"{stream.title}: can it be luck?",
            Axis(f"{stream.unit}s", 1, len(stream.values), "log", whole=True),
            Axis(stream.quantity, 0, min(1, 3 * chance.mean), percent=True),
            [
                Series(f"{chance.name}, 19 times in 20", numbers, level, band=band, dashed=True),
                Series("running mean", self._numbers[:seen], mean.estimates, "ink"),
            ],
        )
        sentences = []
        for trial in (trial for trial in TRIALS if trial <= seen):
            tries = stream.values[: seen - seen % trial].reshape(-1, trial).mean(axis=1)
            telling = (np.abs(tries - chance.mean) > chance.reach(np.array(trial))).sum()
            sentences.append(
                f"Of {counted(len(tries), 'spell')} of {counted(trial, stream.unit)}, "
                f"{telling:,} ended outside the band."
            )
        if stream.needed:
            needed = counted(stream.needed, stream.unit)
            sentences.append(
                f"It takes about {needed} to tell this from {chance.name}, 19 times in 20."
            )
        return picture, " ".join(sentences)


def _numbers(run: Smoothed) -> dict[str, float | None]:
    return {
        "estimate": float(run.estimates[-1]) if len(run.estimates) else None,
        "error": run.error,
    }
