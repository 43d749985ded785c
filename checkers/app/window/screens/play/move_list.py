"""The moves of the game, with its comments and variations in place, to click and step through."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.edits import mark_of
from checkers.app.play.wording import about_game
from checkers.app.window.screens.play.move_text import INDENT, SIZE, MoveText, Word
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, grid, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import BAR_WIDTH, Scroller
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Pixel, Region, Ui
from checkers.app.window.toolkit.widgets import button, card
from checkers.pdn import Node

MARK_COLOURS = {"??": theme.ALARM, "?": theme.NEGATIVE, "?!": theme.SERIES[4]}
STEPS = (
    ("First position", "first", "home"),
    ("Previous move", "previous", "left"),
    ("Following move", "next", "right"),
    ("Last position", "last", "end"),
)


class MoveList:
    def __init__(self, controller: PlayController, show_menu: Callable[[Rect], object]) -> None:
        self._controller, self._show_menu = controller, show_menu
        self._scroller = Scroller(row_height=24)
        self._set: object = None

    def draw(self, ui: Ui, rect: Rect) -> None:
        controller, session = self._controller, self._controller.session
        card(ui, rect)
        stack = Stack(inset(rect, 8), gap=6)
        self._draw_steps(ui, stack.take_bottom(30))
        width, about = stack.rest.width - px(BAR_WIDTH), about_game(session)
        wanted = session.record.root, width, about, controller.settings.panel == "game"
        if (wanted, theme.look.scale) != self._set:
            self._set, self._text = (wanted, theme.look.scale), MoveText(*wanted)
        verdicts = zip(session.record.root.line()[1:], controller.adviser.verdicts, strict=False)
        judged = {node: verdict.mark for node, verdict in verdicts}
        rows, current = self._text.rows, self._text.row_of[session.node]
        for index, place in self._scroller.place(ui, stack.rest, len(rows), current):
            for depth in range(rows[index].depth):
                gap = px(8) * (rows[index].opens and depth == rows[index].depth - 1)
                corner = place.left + px(INDENT) * depth + px(7), place.top + gap
                ui.surface.fill(theme.FAINT, (corner, (px(1.5), place.height - gap)))
            for word in rows[index].words:
                cell = Rect(place.left + word.left, place.top, word.width, place.height)
                self._draw_word(ui, cell, word, judged)

    def _draw_word(self, ui: Ui, rect: Rect, word: Word, judged: dict[Node, str]) -> None:
        controller, session = self._controller, self._controller.session
        text, colour, node = word.text, word.colour, word.node

        def choose(pixel: Pixel) -> None:
            controller.show(node)
            self._show_menu(Rect(pixel, (0, 0)))

        if node:
            click = partial(controller.show, node)
            hovered = ui.region(Region(rect, on_click=click, on_right_click=choose))
        if node and word.is_move:
            if hovered or node is session.node:
                fill = theme.SELECTED if node is session.node else theme.GRID
                draw_box(ui.surface, rect, fill, radius=5)
            mark = mark_of(node) or judged.get(node, "")
            text, colour = text + mark, MARK_COLOURS.get(mark, theme.GOOD if mark else colour)
            colour = theme.TEXT if node is session.node else colour  # red on blue is hard to read
            colour = theme.ACCENT if node in session.trial else colour
        room = Rect(rect.left + px(4), rect.top, rect.width, rect.height)
        draw_text(ui.surface, text, room, size=SIZE, colour=colour)

    def _draw_steps(self, ui: Ui, rect: Rect) -> None:
        controller, session = self._controller, self._controller.session
        arrows, flip, more = columns(rect, 1.0, 40, 140, gap=4)
        for (label, icon, key), cell in zip(STEPS, grid(arrows, 4, gap=4), strict=True):
            target = session.neighbour(key)
            go, tip = partial(controller.show, target), f"{label} ({key.title()})"
            button(ui, cell, label, go, icon=icon, enabled=bool(target), tip=tip)
        button(ui, flip, "Flip the board", controller.flip, icon="flip", tip="Flip the board (F)")
        if session.trial:
            button(ui, more, "Keep this line", controller.keep_line, primary=True, tip="K")
        else:
            tip = (
                "Comment on it, mark it, or change its variation. A right click on a move does too."
            )
            button(ui, more, "This move", partial(self._show_menu, more), icon="down", tip=tip)
