"""The choices of a run, with a few words on what each teaches."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from checkers.app.train.controller import TrainController
from checkers.app.window.screen import Frame
from checkers.app.window.screens.train.features_dialog import FeaturesDialog
from checkers.app.window.screens.train.verdict_dialog import VerdictDialog
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.layout import Stack, columns
from checkers.app.window.toolkit.text import draw_paragraph
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, dropdown, labelled, segmented
from checkers.files import OWN_GAMES
from learner.settings import FEEDBACK, SOURCES, Settings
from learner.value import KINDS

FIELD = 50  # the height of a control with its caption
BOOK_RATE = 0.1
RATES = (0.00001, 0.0001, 0.0003, 0.001, 0.002, 0.005, 0.01, 0.03, BOOK_RATE)
SHARES = (0.0, 0.01, 0.03, 0.1, 0.3, 1.0)
DEPTHS = (0, 1, 2, 3, 4, 6, 8)
ANY_FILE = OWN_LIST = ""
TIPS = {
    "features": "What V̂ can see: the book's six counts, patterns of pieces, or a list of your own",
    "rate": "The size of each step. Too small is slow, and too large diverges. "
    "For patterns it falls from this value as the games add up.",
    "explore": "The share of moves that are played at random",
    "depth": "How many plies it searches. A ply is one side's move. 0 is the book's greedy "
    "choice: it takes the best next board.",
}
FEEDBACK_LESSONS = {
    "indirect": "Only the result is told. Credit must seep back from the end of each game.",
    "direct": "A teacher labels every board: slower games, but the weights settle in fewer.",
}
SOURCE_LESSONS = {
    "openings": "A few random moves begin each game, for varied experience.",
    "start": "Always the first position. Even with ε = 0 games differ, as chance breaks ties.",
    "ballots": "The tournament openings: practice that matches the test.",
    "endings": "Only endings. Games are short, but it never sees a full board.",
    "surprises": "The learner picks its own examples: the boards where it errs most.",
}
FILE_LESSON = "It only watches others. It cannot try a move to see what it leads to."


class NumberField:
    """A whole number, which is taken on Enter or when the focus leaves it."""

    def __init__(
        self, ui: Ui, name: str, read: Callable[[], int], write: Callable[[int], object]
    ) -> None:
        self.name, self._ui, self._read, self._write = name, ui, read, write
        self.field = TextField(f"{read():,}", placeholder=name, on_submit=self._leave)
        self._editing = False

    def update(self) -> None:
        was_editing, self._editing = self._editing, self._ui.focus is self.field
        if self._editing:
            return
        typed, self.field.text = self.field.text, f"{self._read():,}"
        if typed != self.field.text:
            self._ui.redraw()
            if was_editing:
                self._take(typed)

    def _leave(self, _: str) -> None:
        self._ui.focus = None

    def _take(self, typed: str) -> None:
        digits = "".join(typed.replace(",", "").split())
        if not digits.isdecimal():
            raise ValueError(f"{self.name} must be a whole number, not {typed!r:.30}")
        self._write(int(digits))


class SettingsPanel:
    def __init__(self, app: Frame, controller: TrainController) -> None:
        self._app, self._controller = app, controller
        self._seed = NumberField(
            app.ui,
            "Seed",
            lambda: controller.settings.seed,
            lambda seed: controller.change(seed=seed),
        )
        self._games = NumberField(app.ui, "Games", lambda: controller.games, controller.set_games)

    def update(self) -> None:
        for number in (self._seed, self._games):
            try:
                number.update()
            except ValueError as error:
                self._app.report(error)

    def draw(self, ui: Ui, stack: Stack) -> None:
        settings = self._controller.settings
        place = labelled(ui, stack.take(FIELD), "Features")
        kinds = {kind: kind.title() for kind in KINDS} | {OWN_LIST: "Mine…"}
        chosen = settings.features if settings.kind.name in KINDS else OWN_LIST
        segmented(ui, place, kinds, chosen, self._choose_features, tip=TIPS["features"])
        tip, own = "Set your features against the six, on ten seeds", chosen == OWN_LIST
        button(ui, stack.take(30), "Does it play better?", self._judge, enabled=own, tip=tip)

        offered = sorted({*RATES, Settings.of(settings.features).rate})
        rates = {rate: f"{rate:.5f}".rstrip("0") for rate in offered}
        rates[BOOK_RATE] += ", as in the book" * bool(settings.kind.names)
        self._choice(ui, stack.take(FIELD), "Learning rate η", "rate", rates)
        left, right = columns(stack.take(FIELD), 1.0, 1.0)
        self._choice(ui, left, "Random ε", "explore", {share: f"{share:.0%}" for share in SHARES})
        self._choice(ui, right, "Depth", "depth", {depth: str(depth) for depth in DEPTHS})
        places = columns(stack.take(FIELD), 1.0, 1.6)
        for number, place in zip((self._seed, self._games), places, strict=True):
            number.field.draw(ui, labelled(ui, place, number.name))

        place = labelled(ui, stack.take(FIELD), "Feedback")
        kinds = {kind: kind.title() for kind in FEEDBACK}
        segmented(ui, place, kinds, settings.feedback, partial(self._change, "feedback"))
        _draw_lesson(ui, stack, FEEDBACK_LESSONS[settings.feedback])

        sources = {settings.source: Path(settings.source).name}
        sources = {} if settings.is_self_play else sources
        sources |= {source: f"Self-play: {source}" for source in SOURCES}
        sources |= {OWN_GAMES: "My own games", ANY_FILE: "A PDN file…"}
        place = labelled(ui, stack.take(FIELD), "Source of games")
        dropdown(ui, place, sources, settings.source, self._choose_source)
        _draw_lesson(ui, stack, SOURCE_LESSONS.get(settings.source, FILE_LESSON))

    def _choice(
        self, ui: Ui, rect: Rect, label: str, name: str, options: Mapping[Any, str]
    ) -> None:
        chosen, choose = getattr(self._controller.settings, name), partial(self._change, name)
        dropdown(ui, labelled(ui, rect, label), options, chosen, choose, tip=TIPS[name])

    def _change(self, name: str, value: object) -> None:
        self._controller.change(**{name: value})

    def _choose_features(self, features: str) -> None:
        if features == OWN_LIST:
            self._app.ui.open(FeaturesDialog(self._controller, self._judge))
        else:
            self._change("features", features)

    def _judge(self) -> None:
        controller = self._controller
        controller.thread.pause()
        self._app.ui.open(VerdictDialog(self._app, controller.settings, controller.games))

    def _choose_source(self, source: str) -> None:
        if source == ANY_FILE:
            learn_from = partial(self._change, "source")
            self._app.ui.open(FileDialog("Learn from a file of games", ".pdn", learn_from))
        else:
            self._change("source", source)


def _draw_lesson(ui: Ui, stack: Stack, words: str) -> None:
    draw_paragraph(ui.surface, words, stack.take(50), size=12, colour=theme.MUTED)
