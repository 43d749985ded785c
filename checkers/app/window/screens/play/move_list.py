"""The moves of the game, to click and step through."""

from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, grid, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Region, Ui
from checkers.app.window.toolkit.widgets import button, card


class MoveList:
    def __init__(self, controller: PlayController) -> None:
        self._controller = controller
        self._scroller = Scroller(row_height=26)

    def draw(self, ui: Ui, rect: Rect) -> None:
        session = self._controller.session
        card(ui, rect)
        stack = Stack(inset(rect, 8), gap=6)
        self._draw_steps(ui, stack.take_bottom(30))
        if session.main:
            button(ui, stack.take_bottom(30), "Back to the game", self._controller.leave_variation)
        moves = session.moves
        if not moves:
            draw_text(ui.surface, "No moves yet", stack.rest, colour=theme.FAINT, align="center")
            return
        skipped = int(session.record.game.start_fen.startswith("W"))  # Black's place in line 1
        count, current = (len(moves) + skipped + 1) // 2, max(session.ply + skipped - 1, 0) // 2
        for line, place in self._scroller.place(ui, stack.rest, count, current):
            number, *cells = columns(place, 30, 1.0, 1.0, gap=3)
            draw_text(
                ui.surface, f"{line + 1}.", number, size=14, colour=theme.FAINT, align="right"
            )
            for ply, cell in enumerate(cells, 2 * line + 1 - skipped):
                if 0 < ply <= len(moves):
                    self._draw_move(ui, cell, ply, str(moves[ply - 1]))

    def _draw_move(self, ui: Ui, rect: Rect, ply: int, text: str) -> None:
        controller = self._controller
        session, verdicts = controller.session, controller.adviser.verdicts
        judged = verdicts[ply - 1].mark if ply <= len(verdicts) else ""
        marks = judged or "".join(mark for mark in session.record.marks(ply) if mark in "!?")
        tip = text if len(text) > 8 else ""
        hovered = ui.region(Region(rect, tip=tip, on_click=partial(controller.go_to, ply)))
        if ply == session.ply or hovered:
            draw_box(
                ui.surface, rect, theme.SELECTED if ply == session.ply else theme.GRID, radius=5
            )
        noted = session.study and session.record.notes.get(ply)
        colour = theme.NEGATIVE if judged else theme.ACCENT if noted else theme.TEXT
        draw_text(ui.surface, text + marks, inset(rect, 5, 0), size=14, colour=colour)

    def _draw_steps(self, ui: Ui, rect: Rect) -> None:
        controller = self._controller
        ply, end = controller.session.ply, len(controller.session.moves)
        steps = [
            ("First position", "first", 0, "Home"),
            ("Previous move", "previous", max(ply - 1, 0), "Left"),
            ("Following move", "next", min(ply + 1, end), "Right"),
            ("Last position", "last", end, "End"),
        ]
        *cells, flip = grid(rect, 5, gap=4)
        for (label, icon, target, key), cell in zip(steps, cells, strict=True):
            go, tip = partial(controller.go_to, target), f"{label} ({key})"
            button(ui, cell, label, go, icon=icon, enabled=target != ply, tip=tip)
        button(ui, flip, "Flip the board", controller.flip, icon="flip", tip="Flip the board (F)")
