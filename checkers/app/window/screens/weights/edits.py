"""What can be done with an edit: test it, undo it or keep it."""

from pygame import Rect

from checkers.app.weights.workbench import Workbench
from checkers.app.window.layout import columns
from checkers.app.window.screens.weights.trial import Trial
from checkers.app.window.ui import Action, Ui
from checkers.app.window.widgets import button, card
from checkers.app.window.worker import Worker

HEIGHT = 164
SAVING = "Keep it as a new model. No earlier model is changed."


class EditCard:
    def __init__(self, bench: Workbench, worker: Worker, save: Action) -> None:
        self.trial = Trial(worker, ("Your edit", "The original"))
        self._bench, self._save = bench, save

    def draw(self, ui: Ui, rect: Rect) -> None:
        bench, edited = self._bench, self._bench.edited
        inside = card(ui, rect, "Your edit")
        heading = inside.move_to(height=inside.top - rect.top).move_to(bottom=inside.top)
        heading = heading.inflate(0, -heading.height // 3)
        _, undo, save = columns(heading, 1.0, 64, 112, gap=6)
        button(ui, undo, "Undo", bench.undo_edits, enabled=edited, tip="Put every weight back")
        button(ui, save, "Save as new", self._save, enabled=edited, tip=SAVING)
        advice = "Can you do better than it learned? Drag a weight's bar, or type a number."
        if edited:
            advice = "Is the edit better? A quick match plays it against the original."
        self.trial.draw(ui, inside, bench.model, bench.original if edited else None, advice)
