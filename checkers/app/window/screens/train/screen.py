"""The Train screen's layout, its keys, and the controls that run and step."""

import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pygame import Rect

from checkers.app.train.narration import Narrator
from checkers.app.train.pencil import why_diverged
from checkers.app.train.scene import Module
from checkers.app.train.session import SPEEDS
from checkers.app.train.stepper import Unit
from checkers.app.train.studio import Studio
from checkers.app.window import theme
from checkers.app.window.charts import ChartView
from checkers.app.window.layout import Stack, columns, grid, inset, rows
from checkers.app.window.readouts import (
    draw_note,
)
from checkers.app.window.screen import Screen
from checkers.app.window.screens.train.actions import Actions
from checkers.app.window.screens.train.loop import draw_loop
from checkers.app.window.screens.train.settings_panel import SettingsPanel
from checkers.app.window.screens.train.stage import Stage
from checkers.app.window.text import draw_text
from checkers.app.window.ui import Action, Ui
from checkers.app.window.widgets import button, card, progress_bar, slider, toggle

if TYPE_CHECKING:
    from checkers.app.window.frame import App

SIDE_WIDTH, LOOP_HEIGHT, STAGE_HEIGHT = 216, 92, 304
SLOW_SECONDS = 0.4  # a step that takes longer is owned up to
STEPS: dict[Unit, str] = {
    "move": "Step by one move (M)",
    "update": "Step by one change of the weights (U)",
    "game": "Step by one game (G)",
}


CHART_TIPS = (
    "The seven weights. The run before is drawn faintly behind them.",
    "The typical size of V_train(b) − V̂(b). It can grow while play improves, as values spread out.",
    "200 games against material, a player that only counts pieces. Depth 4: both search 4 plies. "
    "Greedy: the learner does not search, and material looks 1 ply ahead.",
    "The mean number of plies in a training game. Most games of patterns are stopped early.",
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

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.studio = Studio()
        self.large_charts = False
        self._settings = SettingsPanel(app, self.studio)
        self._actions = Actions(app, self.studio)
        self._stage = Stage(self.studio)
        self._views = [ChartView() for _ in range(4)]
        self._working = False
        self.studio.poll()

    def open(self, **options: Any) -> None:
        """The options are those of `Studio.begin`, and the run starts at once."""
        if options:
            self.studio.begin(**options)
            self.studio.session.play()

    def update(self) -> None:
        studio, ui = self.studio, self.app.ui
        while not studio.news.empty():
            news = studio.news.get()
            self.app.report(news) if isinstance(news, Exception) else ui.toast(news)
        self._settings.update()
        since, was_working = studio.session.busy_since, self._working
        self._working = since is not None and time.monotonic() - since > SLOW_SECONDS
        if studio.poll() or self._working != was_working:
            ui.redraw()

    def draw(self, ui: Ui, rect: Rect) -> None:
        side, main = columns(rect, SIDE_WIDTH, 1.0)
        stack = Stack(main)
        narrator = Narrator(self.studio.session.scene, self.studio.settings, theme.look.tournament)
        self._draw_transport(ui, stack.take(38))
        draw_loop(ui, stack.take(LOOP_HEIGHT), narrator, self.studio.session.running, self._show)
        if not self.large_charts:
            self._stage.draw(ui, stack.take(STAGE_HEIGHT), narrator, self._working)
        self._draw_charts(ui, stack.rest, narrator)
        panel = Stack(card(ui, side), gap=6)
        self._settings.draw(ui, panel)
        self._actions.draw(ui, panel)
        self._draw_chart_options(ui, panel)

    def on_key(self, key: str) -> None:
        session = self.studio.session
        speed = SPEEDS.index(session.speed)
        actions: dict[str, Action] = {
            "space": self._run_or_pause,
            "right": partial(self._step, "moment"),
            "left": session.back,
            "up": partial(self._set_speed, speed + 1),
            "down": partial(self._set_speed, speed - 1),
            "r": self.studio.reset,
            "c": partial(self._enlarge, not self.large_charts),
            "ctrl+s": session.save,
            **{unit[0]: partial(self._step, unit) for unit in STEPS},
        }
        if key in actions:
            actions[key]()

    def on_drop(self, path: Path) -> None:
        """A model is resumed, and a file of games is learned from."""
        if path.suffix.lower() == ".npz":
            self._actions.resume(path)
        else:
            self.studio.change(source=str(path))

    def close(self) -> None:
        self.studio.close()

    def _draw_transport(self, ui: Ui, rect: Rect) -> None:
        session, scene = self.studio.session, self.studio.session.scene
        run, reset, *steps, speed, count = columns(rect, 100, 76, 76, 88, 78, 1.0, 1.15, gap=6)
        label = "Train on" if session.stepper.finished else "Run"
        label, icon = ("Pause", "pause") if session.running else (label, "play")
        alive = not scene.divergence
        button(ui, run, label, self._run_or_pause, icon=icon, primary=True, enabled=alive)
        tip = "Back to zero weights. This run stays on the charts."
        button(ui, reset, "Reset", self.studio.reset, icon="first", tip=tip)
        for place, (unit, tip) in zip(steps, STEPS.items(), strict=True):
            step = partial(self._step, unit)
            button(ui, place, unit.title(), step, icon="step", tip=tip, enabled=alive)

        caption, track = rows(speed, 17, 1.0, gap=0)
        words = session.speed.label
        if session.running and session.speed.unit is None:
            words = f"{float(f'{session.games_a_second:.2g}'):,g} games a second"
        draw_text(ui.surface, words, caption, size=theme.SMALL, align="center")
        notch = SPEEDS.index(session.speed)
        slider(ui, track, notch, 0, len(SPEEDS) - 1, self._set_speed, step=1, label="Speed")

        caption, track = rows(count, 17, 1.0, gap=0)
        target = max(session.stepper.target, scene.games)
        words = "Working…" if self._working else f"{scene.games:,} of {target:,}"
        words += " games" * (not self._working and target < 10**6)
        draw_text(ui.surface, words, caption, size=theme.SMALL, align="center")
        bar = inset(track, 4, 0).move_to(height=theme.px(4)).move_to(centery=track.centery)
        progress_bar(ui, bar, scene.games / max(target, 1), theme.GOOD)

    def _draw_charts(self, ui: Ui, rect: Rect, narrator: Narrator) -> None:
        shown = [0, 1, 2, 3] if self.studio.settings.features == "six" else [3, 1, 2]
        if not self.large_charts:
            places = grid(rect, 3)
        elif len(shown) == 4:
            places = grid(rect, 2, 2)
        else:
            top, bottom = rows(rect, 1.0, 1.0)
            places = [*grid(top, 2), bottom]
        for index, place in zip(shown, places, strict=False):
            if index == 2 and narrator.scene.divergence:
                room = card(ui, place, "The weights diverged")
                draw_note(ui, room, why_diverged(narrator), theme.WARNING)
            else:
                self._views[index].draw(ui, place, self.studio.comparison.charts[index])
                ui.tip(place.move_to(height=theme.px(32)), CHART_TIPS[index])

    def _draw_chart_options(self, ui: Ui, stack: Stack) -> None:
        comparison = self.studio.comparison
        clear, enabled = stack.take_bottom(30), len(comparison.entries) > 1
        button(ui, clear, "Clear earlier runs", comparison.forget_earlier, enabled=enabled)
        toggle(ui, stack.take_bottom(26), "Large charts", self.large_charts, self._enlarge)

    def _run_or_pause(self) -> None:
        session = self.studio.session
        session.pause() if session.running else session.play()

    def _step(self, unit: Unit) -> None:
        self.studio.session.navigate(lambda stepper: stepper.step(unit))

    def _show(self, module: Module) -> None:
        self.large_charts = False
        self.studio.session.navigate(lambda stepper: stepper.show_module(module))

    def _set_speed(self, place: float) -> None:
        speed = SPEEDS[min(max(round(place), 0), len(SPEEDS) - 1)]
        if speed != self.studio.session.speed:
            self.studio.session.set_speed(speed)

    def _enlarge(self, large: bool) -> None:
        self.large_charts = large
