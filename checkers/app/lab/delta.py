"""The delta rule lesson: a line moves towards real data, one sample at a time."""

import numpy as np

from checkers.app.charts import chart
from checkers.app.charts.chart import Axis, Chart, Floats, Ring, Rule, Series
from checkers.app.lab.choices import MOST_SAMPLES
from checkers.app.lab.report import Figures, Report, finite, log_spaced, point_sizes
from checkers.app.text import number_text
from learner.lab.delta import Points, learn_line, same_step
from learner.lab.statistics import Statistics

FACTOR = 0.1  # easy to follow with a pencil
SAME_STEP_ROWS = 6
DIVERGED = 1e4  # an error a hundred times the worth of a win


class DeltaLesson:
    def __init__(
        self, statistics: Statistics, lead: str, seed: int, samples: int = MOST_SAMPLES
    ) -> None:
        self.lead = lead
        self.points = points = Points.of(statistics.positions, lead, samples, seed)
        self._best = points.least_squares()
        self._least_error = points.error(self._best)
        self._same_step = same_step(statistics.per_game.plies[:SAME_STEP_ROWS], FACTOR)
        self._numbers = np.arange(len(points.x) + 1.0)

        spots, counts = np.unique(points.x + 1j * points.y, return_counts=True)
        leads, groups = np.unique(points.x, return_inverse=True)
        means = np.bincount(groups, points.y) / np.bincount(groups)
        self._ends = np.array([leads[0] - 0.5, leads[-1] + 0.5])
        sizes = point_sizes(counts.astype(np.float64))
        self._backdrop = [
            Series(
                "samples", spots.real, spots.imag, "muted", "points", faded=True, size=2 * sizes
            ),
            Series("mean result", leads, means, chart.BLUE, "points"),
            Series("least squares", self._ends, self._line(self._best), "ink", dashed=True),
        ]

    def report(self, rate: float, seen: int | None = None) -> Report:
        x, y = self.points.x[:seen], self.points.y[:seen]
        history = learn_line(x, y, rate)
        w = history[:, -1]
        error = self.points.error(w)
        diverged = not error < DIVERGED
        fit = Chart(
            "The line, in mid-game",
            Axis(f"lead in {self.lead}", self._ends[0], self._ends[1], whole=True),
            Axis("result", -130, 130),
            [*self._backdrop, Series("delta rule", self._ends, self._line(w), chart.ORANGE)],
            marks=[Ring("latest sample", x[-1], y[-1], chart.YELLOW)] if len(x) else [],
        )
        numbers = self._numbers[: len(x) + 1]
        path = Chart(
            "Weights and least squares",
            Axis("samples", 0, len(self.points.x), "log", whole=True),
            Axis("weight", scale="log" if diverged else "linear"),
            [
                Series("intercept w0", numbers, history[0], chart.GREEN),
                Series("slope w1", numbers, history[1], chart.ORANGE),
            ],
            [Rule(y=self._best[0], colour=chart.GREEN), Rule(y=self._best[1], colour=chart.ORANGE)],
        )
        data: dict[str, object] = {
            "lead": self.lead,
            "samples": len(x),
            "rate": rate,
            "weights": [finite(weight) for weight in w],
            "error": finite(error),
            "diverged": diverged,
            "least_squares": {"weights": self._best.tolist(), "error": self._least_error},
            "same_step": [row._asdict() for row in self._same_step],
        }
        if diverged:
            finding = (
                f"The line has diverged at η = {rate:g}.\nWhen η · (1 + x²) is over 2, a step "
                "overshoots by more than the error that it corrects. Use a lower rate."
            )
        else:
            finding = (
                f"Delta rule: {_formula(w)}, RMS error {error:.1f}.\n"
                f"Least squares: {_formula(self._best)}, RMS error {self._least_error:.1f}."
            )
            if len(x):
                miss = y[-1] - history[:, -2] @ [1, x[-1]]
                finding += (
                    f"\nThe latest sample had x = {x[-1]:g} and y = {y[-1]:g}, and missed the "
                    f"line by {miss:.1f}. So w += {rate:g} × {miss:.1f} × (1, {x[-1]:g})."
                )
        charts = [self._surface(history), fit, path]
        return Report(len(x), len(self.points.x), charts, self._figures(), finding, data)

    def _surface(self, history: Floats) -> Chart:
        """Contours of the error over w0 and w1. It is a bowl, so they are ellipses."""
        x, best, least = self.points.x, self._best, self._least_error
        sizes, axes = np.linalg.eigh(np.array([[1, x.mean()], [x.mean(), np.mean(x * x)]]))
        angles = np.linspace(0, 2 * np.pi, 73)
        ring = axes / np.sqrt(sizes.clip(0.01)) @ np.array([np.cos(angles), np.sin(angles)])
        rim = max(np.sqrt(max(self.points.error(np.zeros(2)) ** 2 - least**2, 0)), 1.0)
        label = f"equal error: {np.hypot(rim, least):.1f} at the start, {least:.1f} at the bottom"
        contours = [
            Series(label, w0, w1, "muted", "path", size=0.5)
            for w0, w1 in (best[:, None] + ring * rim * share for share in (0.2, 0.4, 0.6, 0.8, 1))
        ]
        # Every early step is drawn, and fewer of the later ones.
        w0, w1 = history[:, log_spaced(history.shape[1] - 1, 400)]
        reach = 1.12 * rim * np.abs(ring).max(axis=1)
        names = "intercept w0", "slope w1"
        across, up = (Axis(names[n], best[n] - reach[n], best[n] + reach[n]) for n in (0, 1))
        return Chart(
            "The error's surface, and the steps down it",
            across,
            up,
            [*contours, Series("steps", w0, w1, chart.ORANGE, "path", size=0.7)],
            marks=[Ring("least squares", *best), Ring("now", w0[-1], w1[-1], chart.YELLOW)],
        )

    def _line(self, w: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray(w[0] + w[1] * self._ends)

    def _figures(self) -> Figures:
        header = ["V(n)", "Mean", "LMS 1/(n+1)", "EWMA", f"LMS {FACTOR}"]
        rows = [[f"{row.value:g}", *(f"{x:.3f}" for x in row[1:])] for row in self._same_step]
        return Figures("The same step, on game lengths", header, rows)


def _formula(w: Floats) -> str:
    return f"{number_text(round(w[0], 1))} {'−' if w[1] < 0 else '+'} {abs(w[1]):.1f} x"
