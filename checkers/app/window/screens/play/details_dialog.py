"""The dialog that names a game's players and event, and comments on a move."""

from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.seats import NAME_TAG
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, grid
from checkers.app.window.toolkit.text_field import TextBox, TextField
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import labelled, segmented
from checkers.pdn import result_of
from checkers.pdn.record import UNFINISHED
from checkers.pieces import SIDES


class DetailsDialog(Dialog):
    title = "Names and comment"
    size = (620, 500)
    accept_label = "Keep"

    def __init__(self, controller: PlayController) -> None:
        self._controller, self._session = controller, controller.session
        record, self._node = self._session.record, self._session.node
        self._moves = self._session.game.moves
        self._names = {side: controller.sides.of(side) for side in SIDES}
        self._labels = {NAME_TAG[side]: self._names[side] for side in SIDES}
        self._labels |= {"Event": "Event", "Date": "Date (year.month.day)"}
        self._before = {tag: record.tags.get(tag, "") for tag in self._labels}
        self._fields = {tag: TextField(text, label=tag) for tag, text in self._before.items()}
        self._comment = TextBox(self._node.comment, label="Comment")
        self.field = self._comment
        self._result = record.result
        if not self._session.study:
            self.size = (620, 434)  # a live game earns its result

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect, gap=12)
        cells = grid(stack.take(120), 2, 2, gap=12)
        for (tag, field), cell in zip(self._fields.items(), cells, strict=True):
            field.draw(ui, labelled(ui, cell, self._labels[tag]))
        title = f"Comment on {self._node.move or 'the game'}"
        self._comment.draw(
            ui, labelled(ui, stack.take(160), title, "Shift+Enter starts a new line")
        )
        if self._session.study:
            results = {result_of(side): f"{name} won" for side, name in self._names.items()}
            results |= {result_of(None): "Drawn", UNFINISHED: "Unfinished"}
            place = labelled(ui, stack.take(54), "Result")
            segmented(ui, place, results, self._result, partial(setattr, self, "_result"))

    def accept(self, ui: Ui) -> None:
        typed = {tag: field.text for tag, field in self._fields.items()}
        tags = {tag: text.strip() for tag, text in typed.items() if text != self._before[tag]}
        if self._session.study and self._result != self._session.record.result:
            tags["Result"] = self._result
        if tags or self._comment.text != self._node.comment:
            self._controller.annotate(self._moves, self._comment.text.strip(" \n"), tags)
