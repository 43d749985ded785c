"""The dialog that names a game's players and event, and comments on a move."""

from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.seats import NAME_TAG
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, grid
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import labelled, segmented
from checkers.pdn import result_of
from checkers.pdn.record import UNFINISHED
from checkers.pieces import SIDES, side_name


class DetailsDialog(Dialog):
    title = "Names and comment"
    size = (620, 400)
    accept_label = "Keep"

    def __init__(self, controller: PlayController) -> None:
        self._controller, self._session = controller, controller.session
        self._ply = self._session.ply
        record = self._session.record
        self._names = {side: side_name(side, theme.look.tournament) for side in SIDES}
        self._labels = {NAME_TAG[side]: self._names[side] for side in SIDES}
        self._labels |= {"Event": "Event", "Date": "Date (year.month.day)"}
        self._before = {tag: record.tags.get(tag, "") for tag in self._labels}
        self._fields = {tag: TextField(text, label=tag) for tag, text in self._before.items()}
        self._comment = TextField(record.comment(self._ply), label="Comment", appends=True)
        self.field = self._comment
        self._result = record.result
        if not self._session.study:
            self.size = (620, 330)  # a live game earns its result

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect, gap=12)
        cells = grid(stack.take(120), 2, 2, gap=12)
        for (tag, field), cell in zip(self._fields.items(), cells, strict=True):
            field.draw(ui, labelled(ui, cell, self._labels[tag]))
        subject = self._session.moves[self._ply - 1] if self._ply else "the game"
        self._comment.draw(ui, labelled(ui, stack.take(54), f"Comment on {subject}"))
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
        self._session.annotate(tags, self._ply, self._comment.text.strip(" "))
        self._controller.saver.save(self._session)
