"""The perceptron lesson: its mistakes beside their bound, and its accuracy on unseen games."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from checkers.app.lab import perceptron_charts as charts
from checkers.app.lab.choices import MOST_SAMPLES
from checkers.app.lab.report import Figures, Report
from checkers.app.text import counted, number_text, signed
from learner.lab.classifying import Pass, one_pass
from learner.lab.samples import LabTask, Samples
from learner.lab.statistics import Statistics


class PerceptronLesson:
    def __init__(
        self,
        statistics: Statistics,
        task: str,
        features: Sequence[int],
        seed: int,
        samples: int = MOST_SAMPLES,
    ) -> None:
        self.name, self.features = task, tuple(features)
        self.task = LabTask.of(statistics, task, features, samples, seed)
        self._kept = 0.0, self.task.training

    def report(self, leave_out: float = 0.0, seen: int | None = None, idea: str = "") -> Report:
        """The pass so far, beside the bound for all of its samples. Or one of IDEAS alone."""
        report = self._report(run := one_pass(self._samples(leave_out), seen), idea != "rule")
        if not idea:
            return report
        plane, mistakes, proof = report.charts
        shown = {"rule": [plane], "bound": [plane, mistakes], "proof": [proof], "test": [plane]}
        figures = report.figures if idea == "test" else None
        finding = _arithmetic(run) if idea in ("rule", "test") else report.finding
        return replace(report, charts=shown[idea], figures=figures, finding=finding)

    def growing_reports(self, leave_out: float = 0.0) -> list[Report]:
        """Passes over a hundredth, a tenth and all of the samples, each with a bound of its own."""
        samples = self._samples(leave_out)
        counts = sorted({len(samples) // 100, len(samples) // 10, len(samples)} - {0})
        return [self._report(one_pass(samples.first(count))) for count in counts]

    def next_mistake(self, leave_out: float, seen: int) -> int:
        """How many samples will have been seen just after it. All, if there is none."""
        run = one_pass(self._samples(leave_out))
        later = run.mistaken_at[run.mistakes_after(seen) :]
        return int(later[0]) + 1 if len(later) else run.seen

    def _report(self, run: Pass, with_best: bool = True) -> Report:
        samples, bound = run.samples, run.samples.bound
        accuracy = run.accuracy(self.task)
        batch = "Maximum margin" if bound.separable else "Soft margin"
        names = "Perceptron", "The commoner label", "The sign of V̂", f"{batch}, in one batch"
        figures = Figures(
            f"Accuracy on {counted(len(self.task.test_games), 'unseen game')}",
            ["", "Right"],
            [[name, f"{share:.1%}"] for name, share in zip(names, accuracy, strict=True)],
        )
        if len(self.features) == 2:
            first = charts.boundary(run, self.features, self.name, with_best)
        else:
            first = charts.weights(run, self.features)
        data = {
            "task": self.name,
            "features": list(self.features),
            "samples": run.seen,
            "mistakes": run.mistakes,
            "bound": bound.mistakes,
            "separable": bound.separable,
            "radius": bound.radius,
            "margin": bound.margin,
            "shortfall": bound.shortfall,
            "weights": run.weights[-1].tolist(),
            "accuracy": accuracy._asdict(),
        }
        pictures = [first, charts.mistakes(run), charts.proof(run)]
        return Report(run.seen, len(samples), pictures, figures, _finding(run), data)

    def _samples(self, leave_out: float) -> Samples:
        if leave_out != self._kept[0]:
            self._kept = leave_out, self.task.training.without_nearest(leave_out)
        return self._kept[1]


def growth(reports: Sequence[Report]) -> Figures:
    """Passes of growing length, side by side."""
    keys = "samples", "mistakes", "bound", "radius", "margin"
    rows = [
        [number_text(report.data[key]) for key in keys]
        + ["yes" if report.data["separable"] else "no"]
        for report in reports
    ]
    header = ["Samples", "Mistakes", "Bound", "D", "γ", "Separable"]
    return Figures("Ten times the samples, and ten times again", header, rows)


def _arithmetic(run: Pass) -> str:
    """The latest sample, with every number that a pencil would need."""
    if not run.seen:
        return (
            "The weights start at zero, and w·x = 0 predicts +1. Press Step for the first sample."
        )
    row, erred = run.samples.order[run.seen - 1], run.seen - 1 in run.mistaken_at[-1:]
    x, y, w = run.samples.inputs[row], run.samples.labels[row], run.weights[-1 - erred]
    products = " + ".join(f"{number_text(a)}×{number_text(b)}" for a, b in zip(w, x, strict=True))
    products = products.replace("+ −", "− ")
    text = (
        f"Sample {run.seen:,} is x = {_vector(x)}, with the label y = {signed(y, 0)}.\n"
        f"w·x = {products} = {number_text(w @ x)}, so it says {signed(-y if erred else y, 0)}.\n"
    )
    if not erred:
        return f"{text}That is right, so w stays {_vector(w)}."
    step = f"{_vector(w)} {'+' if y > 0 else '−'} {_vector(x)} = {_vector(run.weights[-1])}"
    return f"{text}That is mistake {run.mistakes:,}, so w += y · x: {step}."


def _vector(numbers: Any) -> str:
    return f"({', '.join(map(number_text, numbers))})"


def _finding(run: Pass) -> str:
    bound, total = run.samples.bound, len(run.samples)
    d, gamma, limit = (number_text(x, 3) for x in (bound.radius, bound.margin, bound.mistakes))
    if bound.separable:
        text = f"A line separates these samples. The bound is (D/γ)² = ({d}/{gamma})² = {limit}."
    else:
        text = (
            "No line separates these samples, so (D/γ)² does not apply. Freund and Schapire's "
            f"bound does:\n((D + L)/γ)² = (({d} + {number_text(bound.shortfall, 3)})/{gamma})² "
            f"= {limit}."
        )
    if bound.mistakes > total:
        text += f" That is more than the {counted(total, 'sample')}, so it says nothing."
    text += f"\n{counted(run.mistakes, 'mistake')} in {counted(run.seen, 'sample')}"
    if tenth := run.seen // 10:
        text += f", {run.mistakes_after(tenth):,} of them in the first {tenth:,}"
    return f"{text}. Now w = {_vector(run.weights[-1])}."
