"""Lays out the lab, and prepares its data in the background."""

import time
from pathlib import Path
from typing import Any

from pygame import Rect

from checkers.app.charts.files import save_charts
from checkers.app.jobs import Job
from checkers.app.lab.state import Lab, prepare
from checkers.app.text import describe
from checkers.app.window.screen import Frame, Screen
from checkers.app.window.screens.lab.controls import TOPICS, Controls
from checkers.app.window.screens.lab.results import Results
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.layout import columns, inset, rows
from checkers.app.window.toolkit.readouts import draw_message
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, segmented

SIDE_WIDTH = 272
LONGEST_TICK = 0.1  # seconds: a run does not leap ahead after a visit to another screen


class LabScreen(Screen):
    shortcuts = (
        ("1, 2, 3", "The EWMA, the delta rule, the perceptron"),
        ("Space", "Run or pause"),
        ("Right, Left", "One sample on, or back"),
        ("M", "On to the perceptron's next mistake"),
        ("Home, End", "Before the first sample, or after the last"),
        ("N", "New data"),
        ("Ctrl+S", "Save the charts"),
    )

    def __init__(self, app: Frame) -> None:
        super().__init__(app)
        self.lab = Lab()
        self._controls = Controls(self.lab, self.choose)
        self._results = Results()
        self._job: Job | None = None
        self._problem = ""
        self._ticked = time.monotonic()

    def open(self, **options: Any) -> None:
        """The options are the fields of `LabSetup`."""
        if options or self._problem or not self._job:
            self.choose(**options)

    def choose(self, **changes: object) -> None:
        lab = self.lab
        lab.choose(**changes)
        if self._job:
            self._job.cancel()
        setup, statistics, self._problem = lab.setup, lab.statistics, ""
        self._job = self.app.worker.start(
            lambda job: prepare(setup, statistics, job.stop), lab.accept, self._fail
        )

    def update(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        if self.lab.advance(min(self._ticked - before, LONGEST_TICK)):
            self.app.ui.redraw()

    def draw(self, ui: Ui, rect: Rect) -> None:
        side, main = columns(rect, SIDE_WIDTH, 1.0)
        tabs, side = rows(side, 38, 1.0)
        bar, main = rows(main, 38, 1.0)
        segmented(ui, tabs, TOPICS, self.lab.setup.topic, lambda topic: self.choose(topic=topic))
        self._controls.draw(ui, side)
        transport, save = columns(inset(bar, 0, 2), 1.0, 96)
        self._controls.draw_transport(ui, transport)
        report = self.lab.report
        button(ui, save, "Save plot", self._ask_where_to_save, enabled=report is not None)
        if report:
            self._results.draw(ui, main, report)
        elif self._problem:
            draw_message(ui, main, self._problem, theme.WARNING)
        else:
            draw_message(ui, main, "Gathering the data…")

    def on_key(self, key: str) -> None:
        lab, report = self.lab, self.lab.report
        if topic := dict(zip("123", TOPICS, strict=True)).get(key):
            self.choose(topic=topic)
        elif key == "n":
            self.choose(seed=lab.setup.seed + 1)
        elif report:
            actions = {
                "space": lab.run_or_pause,
                "right": lab.step,
                "m": lab.step_to_mistake,
                "ctrl+s": self._ask_where_to_save,
            }
            places = {"left": report.seen - 1, "home": 0, "end": report.total}
            if key in actions:
                actions[key]()
            elif key in places:
                lab.go_to(places[key])

    def on_drop(self, path: Path) -> None:
        """A dropped file of games or a model becomes the source."""
        stream = self.lab.setup.stream if self.lab.setup.uses_source else "length"
        self.choose(source=str(path), stream=stream)

    def _fail(self, error: Exception) -> None:
        self._problem = describe(error)

    def _ask_where_to_save(self) -> None:
        ui, report, topic = self.app.ui, self.lab.report, self.lab.setup.topic

        def save(path: Path) -> None:
            if report:
                self.app.worker.start(
                    lambda _: save_charts(report.charts, path, TOPICS[topic], len(report.charts)),
                    lambda _: ui.toast(f"Saved {path.name}"),
                )

        ui.open(FileDialog("Save the charts", ".png", save, save_as=f"{topic}.png"))
