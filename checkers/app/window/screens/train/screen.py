"""The Train screen's layout, its keys, and the controls that run and step."""

import time
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from checkers.app.train.arithmetic import why_diverged
from checkers.app.train.controller import TrainController
from checkers.app.train.narration import Narrator
from checkers.app.train.run_thread import SPEEDS
from checkers.app.train.scene import Module
from checkers.app.train.stepper import Unit
from checkers.app.window.screen import Frame, Screen
from checkers.app.window.screens.train.actions import Actions
from checkers.app.window.screens.train.loop import draw_loop
from checkers.app.window.screens.train.settings_panel import SettingsPanel
from checkers.app.window.screens.train.stage import Stage
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import Stack, columns, grid, inset, rows
from checkers.app.window.toolkit.readouts import draw_note
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.app.window.toolkit.widgets import button, card, progress_bar, slider, toggle

SIDE_WIDTH, LOOP_HEIGHT, STAGE_HEIGHT = 216, 92, 304
SLOW_SECONDS = 0.4  # a step that takes longer is owned up to
STEPS: dict[Unit, str] = {
    "move": "Step by one move (M)",
    "update": "Step by one change of the weights (U)",
    "game": "Step by one game (G)",
}

CHART_TIPS = {
    "agreement": "How much of the gap between zero weights' values and the shipped strong "
    "player's has closed, in squared error on a fixed set of boards.",
    "score": "200 games against “material”, a player that only counts pieces. Solid: both look 4 "
    "plies ahead (a ply is one side's move). Dashed: the learner is greedy, which means that it "
    "takes the best next board, and material looks 1 ply ahead.",
    "weights": "The weights. The run before is drawn faintly behind them.",
    "error": "The typical size of V_train(b) − V̂(b), which each step makes smaller on its board.",
    "length": "The mean number of plies in a game. Most games of patterns are stopped early.",
}
READING = (
    "“Material” is a player that only counts pieces. A ply is one side's move, and a greedy player "
    "just takes the best next board.\n"
    "The first game that is won teaches most about play: it gives the weights their signs, and a "
    "choice of move needs only their ratios. Their sizes take hundreds of games.\n"
    "The error rises after its first fall. Tiny weights say that every board is worth about 0, and "
    "agree with themselves. As they grow, each capture becomes a surprise."
)


class TrainScreen(Screen):
    shortcuts = (
        ("Space", "Run or pause"),
        ("M, U, G", "Step by a move, an update or a game"),
        ("Right, Left", "The next moment, or the one before"),
        ("Up, Down", "Faster, slower"),
        ("R", "Reset to zero weights"),
        ("C", "Large charts"),
        ("Ctrl+S", "Save the model"),
    )

    def __init__(self, app: Frame) -> None:
        super().__init__(app)
        self.controller = TrainController()
        self.large_charts = False
        self._settings = SettingsPanel(app, self.controller)
        self._actions = Actions(app, self.controller)
        self._stage = Stage(self.controller)
        self._views = {name: ChartView() for name in CHART_TIPS}
        self._working = False
        self.controller.poll()

    def open(self, **options: Any) -> None:
        """The options are those of `TrainController.begin`. One game alone waits to be stepped."""
        if options:
            self.controller.begin(**options)
            if self.controller.games != 1:
                self.controller.thread.play()

    def update(self) -> None:
        controller, ui = self.controller, self.app.ui
        while not controller.news.empty():
            news = controller.news.get()
            self.app.report(news) if isinstance(news, Exception) else ui.toast(news)
        self._settings.update()
        since, was_working = controller.thread.busy_since, self._working
        self._working = since is not None and time.monotonic() - since > SLOW_SECONDS
        if controller.poll() or self._working != was_working:
            ui.redraw()

    def draw(self, ui: Ui, rect: Rect) -> None:
        side, main = columns(rect, SIDE_WIDTH, 1.0)
        stack = Stack(main)
        narrator = Narrator(
            self.controller.thread.scene, self.controller.settings, theme.look.tournament
        )
        self._draw_transport(ui, stack.take(38))
        draw_loop(ui, stack.take(LOOP_HEIGHT), narrator, self.controller.thread.running, self._show)
        if not self.large_charts:
            self._stage.draw(ui, stack.take(STAGE_HEIGHT), narrator, self._working)
        self._draw_charts(ui, stack.rest, narrator)
        panel = Stack(card(ui, side), gap=6)
        self._settings.draw(ui, panel)
        self._actions.draw(ui, panel)
        self._draw_chart_options(ui, panel)

    def on_key(self, key: str) -> None:
        thread = self.controller.thread
        speed = SPEEDS.index(thread.speed)
        actions: dict[str, Action] = {
            "space": self._run_or_pause,
            "right": partial(self._step, "moment"),
            "left": thread.back,
            "up": partial(self._set_speed, speed + 1),
            "down": partial(self._set_speed, speed - 1),
            "r": self.controller.reset,
            "c": partial(self._enlarge, not self.large_charts),
            "ctrl+s": thread.save,
            **{unit[0]: partial(self._step, unit) for unit in STEPS},
        }
        if key in actions:
            actions[key]()

    def on_drop(self, path: Path) -> None:
        """A model is resumed, and a file of games is learned from."""
        if path.suffix.lower() == ".npz":
            self._actions.resume(path)
        else:
            self.controller.change(source=str(path))

    def close(self) -> None:
        self.controller.close()

    def _draw_transport(self, ui: Ui, rect: Rect) -> None:
        thread, scene = self.controller.thread, self.controller.thread.scene
        run, reset, *steps, speed, count = columns(rect, 100, 76, 76, 88, 78, 1.0, 1.15, gap=6)
        label = "Train on" if thread.stepper.finished else "Run"
        label, icon = ("Pause", "pause") if thread.running else (label, "play")
        alive = not scene.divergence
        button(ui, run, label, self._run_or_pause, icon=icon, primary=True, enabled=alive)
        tip = "Back to zero weights. This run stays on the charts."
        button(ui, reset, "Reset", self.controller.reset, icon="first", tip=tip)
        for place, (unit, tip) in zip(steps, STEPS.items(), strict=True):
            step = partial(self._step, unit)
            button(ui, place, unit.title(), step, icon="step", tip=tip, enabled=alive)

        caption, track = rows(speed, 17, 1.0, gap=0)
        words = thread.speed.label
        if thread.running and thread.speed.unit is None:
            words = f"{float(f'{thread.games_a_second:.2g}'):,g} games a second"
        draw_text(ui.surface, words, caption, size=theme.SMALL, align="center")
        notch = SPEEDS.index(thread.speed)
        slider(ui, track, notch, 0, len(SPEEDS) - 1, self._set_speed, step=1, label="Speed")

        caption, track = rows(count, 17, 1.0, gap=0)
        target = max(thread.stepper.target, scene.games)
        words = "Working…" if self._working else f"{scene.games:,} of {target:,}"
        words += " games" * (not self._working and target < 10**6)
        draw_text(ui.surface, words, caption, size=theme.SMALL, align="center")
        bar = inset(track, 4, 0).move_to(height=theme.px(4)).move_to(centery=track.centery)
        progress_bar(ui, bar, scene.games / max(target, 1), theme.GOOD)

    def _draw_charts(self, ui: Ui, rect: Rect, narrator: Narrator) -> None:
        diverged, listed = narrator.scene.divergence, self.controller.settings.kind.names
        shown = [name for name in CHART_TIPS if listed or name != "weights"]
        shown = ["weights" if listed else "length", "error"] if diverged else shown
        if self.large_charts and not diverged:
            *places, note = grid(rect, 3, 2)
            if not listed:
                note.union_ip(places[-1])
            draw_note(ui, card(ui, note, "Reading the charts"), READING)
        elif diverged:
            *places, note = grid(rect, 3)
            draw_note(
                ui, card(ui, note, "The weights diverged"), why_diverged(narrator), theme.WARNING
            )
        else:
            places = grid(rect, 3)
        for name, place in zip(shown, places, strict=False):
            self._views[name].draw(ui, place, self.controller.run_charts.charts[name])
            ui.tip(place.move_to(height=theme.px(32)), CHART_TIPS[name])

    def _draw_chart_options(self, ui: Ui, stack: Stack) -> None:
        run_charts = self.controller.run_charts
        clear, enabled = stack.take_bottom(30), len(run_charts.entries) > 1
        button(ui, clear, "Clear earlier runs", run_charts.forget_earlier, enabled=enabled)
        toggle(ui, stack.take_bottom(26), "Large charts", self.large_charts, self._enlarge)

    def _run_or_pause(self) -> None:
        thread = self.controller.thread
        thread.pause() if thread.running else thread.play()

    def _step(self, unit: Unit) -> None:
        self.controller.thread.navigate(lambda stepper: stepper.step(unit))

    def _show(self, module: Module) -> None:
        self.large_charts = False
        self.controller.thread.navigate(lambda stepper: stepper.show_module(module))

    def _set_speed(self, place: float) -> None:
        speed = SPEEDS[min(max(round(place), 0), len(SPEEDS) - 1)]
        if speed != self.controller.thread.speed:
            self.controller.thread.set_speed(speed)

    def _enlarge(self, large: bool) -> None:
        self.large_charts = large
