"""The lab's controls: the choice of data, each page's slider, and run and step."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from checkers.app.lab.choices import GAMES, IDEAS, LEADS, MOST_GAMES, STREAMS, TASKS, Choice
from checkers.app.lab.state import Lab
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.layout import Stack, columns, rows
from checkers.app.window.toolkit.readouts import draw_note
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, card, dropdown, labelled, segmented, slider
from checkers.files import OWN_GAMES
from learner.lab.samples import ALL_FEATURES, MOST_LEFT_OUT
from learner.lab.statistics import SELF_PLAY
from learner.value import SIX
from learner.value.files import models_dir

TOPICS = {"ewma": "EWMA", "delta": "Delta rule", "perceptron": "Perceptron"}
RULES = {
    "ewma": "E(n) = (1 − LF) · E(n − 1) + LF · V(n)\nThe estimate E is all that is stored. "
    "LF 1 shows the values V themselves.",
    "delta": "w += η · (y − w·x) · x\nThe squared error is ½(y − w·x)².\nIts slope is "
    "−(y − w·x) · x.\nSo each step goes down that sample's gradient, and on average down the bowl. "
    "This is the Generalizer's LMS. With the single input x = 1 it is the EWMA: see the table.",
}
# A source that is a suffix opens the file dialog.
SOURCES = {
    SELF_PLAY: "Fresh self-play",
    OWN_GAMES: "My own games",
    SIX.name: "The shipped six's run",
    ".npz": "A saved run…",
    ".pdn": "A PDN file…",
}
GAME_COUNTS = {games: f"{games:,} games" for games in (300, GAMES, MOST_GAMES)}
FEATURES = {number: f"x{number}, {SIX.names[number]}" for number in ALL_FEATURES}
FIELD, SLIDER = 54, 42  # the heights of a control with its caption
CURVE = 3  # the factor is the slider's share to this power, so that small factors have room


class Controls:
    def __init__(self, lab: Lab, choose: Callable[..., None]) -> None:
        self.lab, self._choose = lab, choose

    def draw(self, ui: Ui, rect: Rect) -> None:
        setup, stack = self.lab.setup, Stack(card(ui, rect))
        page = {"ewma": self._ewma, "delta": self._delta, "perceptron": self._perceptron}
        page[setup.topic](ui, stack)
        self._source(ui, stack)
        stack.skip(0)
        draw_text(ui.surface, "What to notice", stack.take(18), bold=True)
        stack.skip(draw_note(ui, stack.rest, setup.notice, theme.TEXT))
        draw_note(ui, stack.rest, RULES.get(setup.topic) or IDEAS[self.lab.knobs.idea])

    def draw_transport(self, ui: Ui, rect: Rect) -> None:
        lab, report = self.lab, self.lab.report
        steps = [("Step", "step", lab.step, "Learn from one more sample")]
        if lab.setup.topic == "perceptron":
            steps.append(("Mistake", "last", lab.step_to_mistake, "Go on to the next mistake"))
        steps.append(("Reset", "first", partial(lab.go_to, 0), "Forget all samples"))
        run, *places, track = columns(rect, 84, *[96] * len(steps), 1.0, gap=6)
        label, icon, ready = *(("Pause", "pause") if lab.running else ("Run", "play")), bool(report)
        button(ui, run, label, lab.run_or_pause, icon=icon, primary=True, enabled=ready)
        for place, (label, icon, action, tip) in zip(places, steps, strict=True):
            button(ui, place, label, action, icon=icon, tip=tip, enabled=ready)
        if report:
            caption, track = rows(track, 16, 1.0, gap=0)
            words = f"{report.seen:,} of {report.total:,} samples"
            draw_text(ui.surface, words, caption, size=theme.SMALL, align="center")
            slider(
                ui,
                track,
                report.seen + 1,  # a log scale cannot start at 0
                1,
                report.total + 1,
                lambda place: lab.go_to(round(place) - 1),
                step=1,
                log=report.total > 1000,
                label="Samples seen",
            )

    def _ewma(self, ui: Ui, stack: Stack) -> None:
        self._menu(ui, stack, "Stream", "stream", STREAMS)
        factor = self.lab.knobs.factor
        place = labelled(ui, stack.take(SLIDER), "Your learning factor LF", f"{factor:g}")

        def turn(share: float) -> None:
            self.lab.turn(factor=_rounded(round(share**CURVE, 4)))

        slider(ui, place, factor ** (1 / CURVE), 0, 1, turn, label="Learning factor")

    def _delta(self, ui: Ui, stack: Stack) -> None:
        self._menu(ui, stack, "Predict the result from", "lead", LEADS)
        rate = self.lab.knobs.rate
        place = labelled(ui, stack.take(SLIDER), "Learning rate η", f"{rate:g}")

        def turn(value: float) -> None:
            self.lab.turn(rate=_rounded(value))

        slider(ui, place, rate, 0.0001, 1, turn, log=True, label="Learning rate")

    def _perceptron(self, ui: Ui, stack: Stack) -> None:
        lab, setup = self.lab, self.lab.setup
        ideas = {name: name.title() for name in IDEAS}
        segmented(ui, stack.take(), ideas, lab.knobs.idea, lambda idea: lab.turn(idea=idea))
        self._menu(ui, stack, "Task", "task", TASKS)
        counts = {False: "Two features", True: "All six"}
        segmented(ui, stack.take(), counts, setup.all_features, self._setter("all_features"))
        for place, number in enumerate(() if setup.all_features else setup.pair):
            dropdown(ui, stack.take(), FEATURES, number, partial(self._choose_feature, place))
        share = lab.knobs.leave_out
        if lab.knobs.idea == "rule" and not share:
            return
        tip = "Leaves out samples near the best line. Those at the same distance go together."
        caption = "Leave out the nearest", f"up to {share:.0%}"
        track = labelled(ui, stack.take(SLIDER), *caption, tip)

        def turn(value: float) -> None:
            lab.turn(leave_out=value)

        slider(ui, track, share, 0, MOST_LEFT_OUT, turn, step=0.01, label="Leave out", tip=tip)

    def _source(self, ui: Ui, stack: Stack) -> None:
        setup = self.lab.setup

        def pick(source: str) -> None:
            if source not in (".npz", ".pdn"):
                self._choose(source=source)
                return
            folder = models_dir() if source == ".npz" and models_dir().is_dir() else None
            title = SOURCES[source].rstrip("…")
            ui.open(FileDialog(title, source, lambda path: pick(str(path)), folder=folder))

        if setup.uses_source:
            sources = dict(SOURCES)
            sources.setdefault(setup.source, Path(setup.source).name)
            dropdown(ui, labelled(ui, stack.take(FIELD), "Games from"), sources, setup.source, pick)
        count, again = columns(stack.take(), 1.0, 86, gap=6)
        if setup.uses_source:
            tip = "How many to play. A file gives at most as many as it has."
            dropdown(ui, count, GAME_COUNTS, setup.games, self._setter("games"), tip=tip)
        else:
            again = again.union(count)
        tip = f"The same again with the next seed. This is seed {setup.seed}."
        next_seed = partial(self._choose, seed=setup.seed + 1)
        is_random = setup.uses_source or setup.stream != "step"
        button(ui, again, "New data", next_seed, enabled=is_random, tip=tip if is_random else "")

    def _menu(
        self, ui: Ui, stack: Stack, caption: str, field: str, options: Mapping[str, Choice]
    ) -> None:
        labels = {name: choice.label for name, choice in options.items()}
        place = labelled(ui, stack.take(FIELD), caption)
        dropdown(ui, place, labels, getattr(self.lab.setup, field), self._setter(field))

    def _setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self._choose(**{field: value})

    def _choose_feature(self, place: int, number: int) -> None:
        self._choose(pair=self.lab.setup.pair_with(place, number))


def _rounded(value: float) -> float:
    """To two digits, so that a step can be checked with a pencil."""
    return float(f"{value:.2g}")
