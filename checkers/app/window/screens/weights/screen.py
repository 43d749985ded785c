"""The Weights screen: which model is open, and which of its pages is in front."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from checkers.app.jobs import Job
from checkers.app.text import describe
from checkers.app.weights.inspection import Inspection
from checkers.app.weights.model_list import ListedModel, ModelList, entry_for, save_as_new
from checkers.app.weights.words import summary
from checkers.app.window.screen import Frame, Screen
from checkers.app.window.screens.weights.compare import ComparePage
from checkers.app.window.screens.weights.edits import SAVING, EditCard
from checkers.app.window.screens.weights.formula import FormulaPage
from checkers.app.window.screens.weights.parts import Measurement
from checkers.app.window.screens.weights.pictures import PatternsPage, SquaresPage
from checkers.app.window.screens.weights.position import PositionPage
from checkers.app.window.screens.weights.truth import TruthPage
from checkers.app.window.screens.weights.weight_sliders import WeightSliders
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.layout import columns, rows
from checkers.app.window.toolkit.readouts import draw_message
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, dropdown, segmented
from learner.explanation.pictures import study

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

    def __init__(self, app: Frame) -> None:
        super().__init__(app)
        self.models = ModelList()
        self.inspection: Inspection | None = None
        self.page = ""
        self.compare = ComparePage(app, self.models, self.inspect)
        self._pages: dict[str, Callable[[Ui, Rect], None]] = {}
        self._latest: ListedModel | None = None
        self._loading: Job | None = None
        self._status = ""

    def open(self, **options: Any) -> None:
        """Without a model it stays as it was, unless the user has saved a new one meanwhile."""
        self.models.refresh()
        self.compare.forget_summaries()
        latest, seen = entry_for(None), self._latest
        self._latest = latest
        if options.get("model") is not None:
            self.inspect(entry_for(options["model"], options.get("label", "")))
        elif latest != seen and not (self.inspection and self.inspection.edited):
            self.inspect(latest)

    def inspect(self, entry: ListedModel) -> None:
        if self._loading:
            self._loading.cancel()
        self._status = f"Opening {entry.name}…"
        self._loading = self.app.worker.start(lambda _: Inspection(entry), self._begin, self._fail)

    def draw(self, ui: Ui, rect: Rect) -> None:
        top, body = rows(rect, theme.CONTROL, 1.0)
        pages, _, choice, save, play = columns(top, 440, 1.0, 290, 68, 136)
        inspection = None if self._loading and self._loading.running else self.inspection
        if self._pages:
            segmented(ui, pages, list(self._pages), self.page, partial(setattr, self, "page"))
        entries: dict[ListedModel | str, str] = {entry: entry.name for entry in self.models.entries}
        entries[BROWSE] = BROWSE
        chosen = inspection.entry if inspection else "Choose a model"
        tip = summary(inspection.model) if inspection else ""
        dropdown(ui, choice, entries, chosen, self._choose, tip=tip)
        unsaved = bool(inspection and inspection.unsaved)
        button(ui, save, "Save", self._save, enabled=unsaved, tip=SAVING)
        button(ui, play, "Play against it", self._play, enabled=bool(inspection))
        if inspection:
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
        elif self.inspection and key == "ctrl+z":
            self.inspection.undo_edits()
        elif self.page == "Position":
            self.position.on_key(key)

    def on_drop(self, path: Path) -> None:
        if path.suffix.lower() == ".npz":
            self.inspect(entry_for(path))
        else:
            super().on_drop(path)

    def _begin(self, inspection: Inspection) -> None:
        app, before = self.app, self.inspection
        if before:
            self.edit_card.match.cancel()
            inspection.set_game(before.game)
            if before.edited:  # it stays in the list, so that no edit is lost by looking away
                name = before.entry.name.partition(" (")[0].removesuffix(", edited")
                self.models.add(entry_for(before.model, f"{name}, edited"))
        self.inspection = inspection
        self.models.add(inspection.entry)
        sliders = WeightSliders(inspection, app.ui)
        self.edit_card = EditCard(inspection, app.worker, self._save)
        self.position = PositionPage(app, inspection, sliders, self.edit_card)
        self._pages = {}
        if inspection.kind.names:
            self._pages["Formula"] = FormulaPage(inspection, sliders, self.edit_card).draw
        if inspection.kind.windows:
            insight = Measurement(app.worker, study, STUDYING)
            self._pages |= {
                "Squares": SquaresPage(inspection.model, insight).draw,
                "Patterns": PatternsPage(inspection.model, insight).draw,
            }
        self._pages |= {
            "Position": self.position.draw,
            "True V": TruthPage(inspection, app.worker, self._look_at).draw,
            "Compare": partial(self.compare.draw, inspection=inspection),
        }
        if self.page not in self._pages:
            self.page = next(iter(self._pages))
        app.worker.start(lambda _: inspection.consult_tables())

    def _fail(self, error: Exception) -> None:
        self._status = f"{describe(error)}\nChoose another model from the list above."
        if self.inspection:
            self.app.report(error)

    def _choose(self, entry: ListedModel | str) -> None:
        if isinstance(entry, ListedModel):
            self.inspect(entry)
        else:
            self._browse()

    def _play(self) -> None:
        if inspection := self.inspection:
            self.app.show(
                "play", model=inspection.model if inspection.edited else inspection.entry.source
            )

    def _browse(self) -> None:
        dialog = FileDialog("Open a model", ".npz", lambda path: self.inspect(entry_for(path)))
        self.app.ui.open(dialog)

    def _save(self) -> None:
        if not (inspection := self.inspection) or not inspection.unsaved:
            return
        model, entry = inspection.model, inspection.entry

        def saved(path: Path) -> None:
            if entry.source is model:
                self.models.remove(entry)
            inspection.mark_saved(model, path)
            self.models.refresh()
            self._latest = inspection.entry
            self.app.ui.toast(f"Saved as {path.stem}, in {path.parent}")

        self.app.worker.start(lambda _: save_as_new(model), saved)

    def _look_at(self, fen: str) -> None:
        self.position.load_fen(fen)
        self.page = "Position"
