"""What can be done with an edit: test it, undo it or keep it."""

from pygame import Rect

from checkers.app.jobs import Worker
from checkers.app.weights.inspection import Inspection
from checkers.app.window.screens.weights.quick_match import QuickMatch
from checkers.app.window.toolkit.layout import columns
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.app.window.toolkit.widgets import button, card

HEIGHT = 164
SAVING = "Keep it as a new model. No earlier model is changed."


class EditCard:
    def __init__(self, inspection: Inspection, worker: Worker, save: Action) -> None:
        self.match = QuickMatch(worker, ("Your edit", "The original"))
        self._inspection, self._save = inspection, save

    def draw(self, ui: Ui, rect: Rect) -> None:
        inspection, edited = self._inspection, self._inspection.edited
        inside = card(ui, rect, "Your edit")
        heading = inside.move_to(height=inside.top - rect.top).move_to(bottom=inside.top)
        heading = heading.inflate(0, -heading.height // 3)
        _, undo, save = columns(heading, 1.0, 64, 112, gap=6)
        button(ui, undo, "Undo", inspection.undo_edits, enabled=edited, tip="Put every weight back")
        button(ui, save, "Save as new", self._save, enabled=edited, tip=SAVING)
        advice = "Can you do better than it learned? Drag a weight's bar, or type a number."
        if edited:
            advice = "Is the edit better? A quick match plays it against the original."
        self.match.draw(
            ui, inside, inspection.model, inspection.original if edited else None, advice
        )
