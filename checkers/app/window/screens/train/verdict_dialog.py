"""The dialog that answers "does it play better?". It works for as long as it is open."""

from dataclasses import fields
from functools import partial

from pygame import Rect

from checkers.app.charts.chart import Axis, Chart, Rule, Series
from checkers.app.jobs import Job
from checkers.app.text import describe
from checkers.app.window.screen import Frame
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack
from checkers.app.window.toolkit.readouts import draw_note
from checkers.app.window.toolkit.text import draw_paragraph
from checkers.app.window.toolkit.ui import Ui
from learner.experiments import SEEDS, Verdict, compare
from learner.settings import Settings


class VerdictDialog(Dialog):
    size = (680, 520)

    def __init__(self, app: Frame, settings: Settings, games: int) -> None:
        self.title = f"{settings.kind.title}, against the six"
        self.verdict: Verdict | None = None
        self._view, self._chart = ChartView(framed=False), _chart(None)
        choices = {each.name: getattr(settings, each.name) for each in fields(settings)}
        threads = 1 if settings.kind.functions else None  # a window cannot safely be forked

        def work(job: Job) -> Verdict:
            def on_seed(so_far: Verdict) -> None:
                job.post(partial(self._show, so_far))

            return compare(games=games, threads=threads, stop=job.stop, on_seed=on_seed, **choices)

        self._job = app.worker.start(work, self._show, self._fail)

    def closed(self) -> None:
        self._job.cancel()

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack, done = Stack(rect), len(self.verdict.scores) if self.verdict else 0
        answer = f"Training both, and playing them: {done} of {SEEDS} seeds are done…"
        if not self._job.running:
            answer = "" if self.error else str(self.verdict)
        draw_paragraph(ui.surface, answer, stack.take(44), colour=theme.TEXT, bold=True)
        draw_note(ui, stack.take_bottom(54), self.verdict.terms if self.verdict else "")
        self._view.draw(ui, stack.rest, self._chart)

    def _show(self, verdict: Verdict) -> None:
        self.verdict, self._chart = verdict, _chart(verdict)

    def _fail(self, error: Exception) -> None:
        self.error = describe(error)


def _chart(verdict: Verdict | None) -> Chart:
    series, ends = [], (0.5, SEEDS + 0.5)
    if verdict:
        (low, high), scores = verdict.interval, verdict.scores
        band, mean = ([low] * 2, [high] * 2), [verdict.score] * 2
        series.append(Series("the mean, and its 95% interval", ends, mean, band=band))
        series.append(
            Series("one seed", range(1, len(scores) + 1), scores, "ink", "points", size=1.5)
        )
    x, y = Axis("run", *ends, whole=True), Axis("score against the six", 0, 1, percent=True)
    return Chart("", x, y, series, [Rule("as good as the six", y=0.5)], empty="")
