"""Who is better in the position that is shown, and the value and the line of every legal move."""

from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.wording import value_text, verdict_text
from checkers.app.window.screens.play.line_of_play import draw_line_of_play
from checkers.app.window.screens.play.tables_offer import draw_tables_offer
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import Colour
from checkers.app.window.toolkit.ui import Ui
from checkers.moves import Move

SCALE = (
    "A win is +100, and an extra man is worth about +70. Each move's value is for the side that "
    "makes it. {:,} positions were searched, with the endgame tables of up to {} pieces."
)


class AnalysisPanel:
    def __init__(self, controller: PlayController) -> None:
        self._controller = controller
        self._scroller = Scroller(row_height=24)
        self._pointed: Move | None = None

    def arrows(self) -> list[tuple[Move, Colour]]:
        analysis = self._controller.adviser.analysis
        if analysis is None:
            return []
        if self._pointed and self._pointed in analysis.lines:
            return [(self._pointed, theme.HIGHLIGHT)]
        return [(analysis.best, theme.ACCENT)]

    def draw(self, ui: Ui, rect: Rect) -> None:
        controller, game = self._controller, self._controller.session.game
        adviser, analysis = controller.adviser, controller.adviser.analysis
        if analysis is None:
            idle = "The analysis failed." if game.legal_moves() else "There is no move to analyse."
            text = "Analysing…" if adviser.working else idle
            draw_text(ui.surface, text, rect, colour=theme.MUTED, align="center")
            return
        stack = Stack(rect, gap=4)
        verdict, source = columns(head := stack.take(26), 1.0, 104, gap=0)
        text = verdict_text(analysis, game.turn, controller.sides)
        draw_text(ui.surface, text, verdict, size=theme.HEADING, bold=True, whole=True)
        pieces = len(game.position().pieces)
        text = f"{(analysis.depth + 1) // 2} moves deep{'…' * adviser.working}"
        text = f"{analysis.tables}-piece tables" if pieces <= analysis.tables else text
        draw_text(ui.surface, text, source, size=theme.SMALL, colour=theme.MUTED, align="right")
        ui.tip(head, SCALE.format(analysis.nodes, analysis.tables))
        if controller.tables.would_help(pieces):
            draw_tables_offer(ui, stack.take_bottom(28), controller.tables)
        self._pointed, width = None, 78 if any(each.plies for each in analysis.moves) else 38
        for index, place in self._scroller.place(ui, stack.rest, len(analysis.moves)):
            each = analysis.moves[index]
            value, moves = columns(place, width, 1.0)
            draw_text(
                ui.surface, value_text(analysis, each), value, size=14, bold=True, align="right"
            )
            line = analysis.lines[each.move]
            draw_line_of_play(ui, moves, line, partial(controller.try_line, line))
            self._pointed = each.move if ui.hovered(place) else self._pointed
