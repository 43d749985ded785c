"""The Weights screen: which model is open, and which of its pages is in front."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pygame import Rect

from checkers.app.errors import describe
from checkers.app.weights.shelf import Entry, Shelf, entry_for, save_as_new
from checkers.app.weights.words import summary
from checkers.app.weights.workbench import Workbench
from checkers.app.window import theme
from checkers.app.window.file_dialog import FileDialog
from checkers.app.window.layout import columns, rows
from checkers.app.window.readouts import (
    draw_message,
)
from checkers.app.window.screen import Screen
from checkers.app.window.screens.weights.compare import ComparePage
from checkers.app.window.screens.weights.dials import Dials
from checkers.app.window.screens.weights.edits import SAVING, EditCard
from checkers.app.window.screens.weights.formula import FormulaPage
from checkers.app.window.screens.weights.parts import Measurement
from checkers.app.window.screens.weights.pictures import PatternsPage, SquaresPage
from checkers.app.window.screens.weights.position import PositionPage
from checkers.app.window.screens.weights.truth import TruthPage
from checkers.app.window.ui import Ui
from checkers.app.window.widgets import button, dropdown, segmented
from checkers.app.window.worker import Job
from learner.pattern_insight import study

if TYPE_CHECKING:
    from checkers.app.window.frame import App

STUDYING = "Watching the model play itself, to see what it values…"
BROWSE = "Open a model file…"


class WeightsScreen(Screen):
    """`app.show("weights", model=..., label=...)` opens a name, a path, or a Model in memory."""

    shortcuts = (
        ("1 to 5", "Turn to a page"),
        ("Up, Down", "Look at the board after another move"),
        ("Right, Left", "Make the move, or take it back"),
        ("R", "A random position"),
        ("F", "Turn the board round"),
        ("Ctrl+Z", "Undo the edits to the weights"),
        ("Ctrl+S", "Save as a new model"),
        ("Ctrl+O", "Open a model file"),
    )
    edit_card: EditCard  # these two are made anew for each model
    position: PositionPage

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.shelf = Shelf()
        self.bench: Workbench | None = None
        self.page = ""
        self.compare = ComparePage(app, self.shelf, self.inspect)
        self._pages: dict[str, Callable[[Ui, Rect], None]] = {}
        self._latest: Entry | None = None
        self._loading: Job | None = None
        self._status = ""

    def open(self, **options: Any) -> None:
        """Without a model it stays as it was, unless the user has saved a new one meanwhile."""
        self.shelf.refresh()
        self.compare.forget_summaries()
        latest, seen = entry_for(None), self._latest
        self._latest = latest
        if options.get("model") is not None:
            self.inspect(entry_for(options["model"], options.get("label", "")))
        elif latest != seen and not (self.bench and self.bench.edited):
            self.inspect(latest)

    def inspect(self, entry: Entry) -> None:
        if self._loading:
            self._loading.cancel()
        self._status = f"Opening {entry.name}…"
        self._loading = self.app.worker.start(lambda _: Workbench(entry), self._begin, self._fail)

    def draw(self, ui: Ui, rect: Rect) -> None:
        top, body = rows(rect, theme.CONTROL, 1.0)
        pages, _, models, save, play = columns(top, 440, 1.0, 290, 68, 136)
        bench = None if self._loading and self._loading.running else self.bench
        if self._pages:
            segmented(ui, pages, list(self._pages), self.page, partial(setattr, self, "page"))
        entries: dict[Entry | str, str] = {entry: entry.name for entry in self.shelf.entries}
        entries[BROWSE] = BROWSE
        chosen, tip = (bench.entry, summary(bench.model)) if bench else ("Choose a model", "")
        dropdown(ui, models, entries, chosen, self._choose, tip=tip)
        button(ui, save, "Save", self._save, enabled=bool(bench and bench.unsaved), tip=SAVING)
        button(ui, play, "Play against it", self._play, enabled=bool(bench))
        if bench:
            self._pages[self.page](ui, body)
        else:
            draw_message(ui, body, self._status)

    def on_key(self, key: str) -> None:
        numbered = {str(number): name for number, name in enumerate(self._pages, 1)}
        if key in numbered:
            self.page = numbered[key]
        elif key == "ctrl+o":
            self._browse()
        elif key == "ctrl+s":
            self._save()
        elif self.bench and key == "ctrl+z":
            self.bench.undo_edits()
        elif self.page == "Position":
            self.position.on_key(key)

    def on_drop(self, path: Path) -> None:
        if path.suffix.lower() == ".npz":
            self.inspect(entry_for(path))
        else:
            super().on_drop(path)

    def _begin(self, bench: Workbench) -> None:
        app, before = self.app, self.bench
        if before:
            self.edit_card.trial.cancel()
            bench.set_game(before.game)
            if before.edited:  # it stays in the list, so that no edit is lost by looking away
                name = before.entry.name.partition(" (")[0].removesuffix(", edited")
                self.shelf.add(entry_for(before.model, f"{name}, edited"))
        self.bench = bench
        self.shelf.add(bench.entry)
        dials = Dials(bench, app.ui)
        self.edit_card = EditCard(bench, app.worker, self._save)
        self.position = PositionPage(app, bench, dials, self.edit_card)
        if bench.is_six:
            self._pages = {"Formula": FormulaPage(bench, dials, self.edit_card).draw}
        else:
            insight = Measurement(app.worker, study, STUDYING)
            self._pages = {
                "Squares": SquaresPage(bench.model, insight).draw,
                "Patterns": PatternsPage(bench.model, insight).draw,
            }
        self._pages |= {
            "Position": self.position.draw,
            "True V": TruthPage(bench, app.worker, self._look_at).draw,
            "Compare": partial(self.compare.draw, bench=bench),
        }
        if self.page not in self._pages:
            self.page = next(iter(self._pages))
        app.worker.start(lambda _: bench.consult_tables())

    def _fail(self, error: Exception) -> None:
        self._status = f"{describe(error)}\nChoose another model from the list above."
        if self.bench:
            self.app.report(error)

    def _choose(self, entry: Entry | str) -> None:
        if isinstance(entry, Entry):
            self.inspect(entry)
        else:
            self._browse()

    def _play(self) -> None:
        if bench := self.bench:
            self.app.show("play", model=bench.model if bench.edited else bench.entry.source)

    def _browse(self) -> None:
        dialog = FileDialog("Open a model", ".npz", lambda path: self.inspect(entry_for(path)))
        self.app.ui.open(dialog)

    def _save(self) -> None:
        if not (bench := self.bench) or not bench.unsaved:
            return
        model, entry = bench.model, bench.entry

        def saved(path: Path) -> None:
            if entry.source is model:
                self.shelf.remove(entry)
            bench.mark_saved(model, path)
            self.shelf.refresh()
            self._latest = bench.entry
            self.app.ui.toast(f"Saved as {path.stem}, in {path.parent}")

        self.app.worker.start(lambda _: save_as_new(model), saved)

    def _look_at(self, fen: str) -> None:
        self.position.load_fen(fen)
        self.page = "Position"
