"""The value of the position that is shown, and the value and the line of every legal move."""

from collections.abc import Callable

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.wording import value_text
from checkers.app.window.screens.play.tables_offer import draw_tables_offer
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack
from checkers.app.window.toolkit.table import Cell, Column, Table
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Ui
from checkers.moves import Move
from checkers.pieces import side_name
from learner.search.analysis import Analysis, MoveValue

SCALE = (
    "Values are for the side to move, and +100 is a win. A ply is one side's move. "
    "{:,} positions were searched, with the endgame tables of up to {} pieces."
)


class AnalysisPanel:
    def __init__(self, controller: PlayController, on_play: Callable[[Move], object]) -> None:
        self._controller, self._on_play = controller, on_play
        self._table = Table(row_height=24, size=14)
        self._pointed: Move | None = None

    def arrows(self) -> list[tuple[Move, Colour]]:
        analysis = self._controller.adviser.analysis
        if analysis is None:
            return []
        if self._pointed and self._pointed in self._controller.session.game.legal_moves():
            return [(self._pointed, theme.HIGHLIGHT)]
        return [(analysis.best, theme.ACCENT)]

    def draw(self, ui: Ui, rect: Rect) -> None:
        adviser, game = self._controller.adviser, self._controller.session.game
        analysis = adviser.analysis
        if analysis is None:
            idle = "The analysis failed." if game.legal_moves() else "There is no move to analyse."
            text = "Analysing…" if adviser.working else idle
            draw_text(ui.surface, text, rect, colour=theme.MUTED, align="center")
            return
        stack = Stack(rect, gap=4)
        head, best = stack.take(24), analysis.moves[0]
        mover = side_name(game.turn, self._controller.settings.tournament)
        verdict = value_text(analysis, best)
        verdict = "A draw" if verdict == "draw" else f"{mover} {verdict}"
        draw_text(ui.surface, verdict, head, size=theme.HEADING, bold=True)
        pieces = len(game.position().pieces)
        source = f"depth {analysis.depth}{'…' * adviser.working}"
        source = f"{analysis.tables}-piece tables" if pieces <= analysis.tables else source
        if best.plies is None or rect.width > px(300):
            draw_text(ui.surface, source, head, size=theme.SMALL, colour=theme.MUTED, align="right")
        ui.tip(head, SCALE.format(analysis.nodes, analysis.tables))
        if self._controller.tables.would_help(pieces):
            draw_tables_offer(ui, stack.take_bottom(28), self._controller.tables)
        shown = self._pointed if self._pointed in analysis.lines else None
        title = f"After {shown}: " if shown else "Best line: "
        line = title + "  ".join(map(str, analysis.lines[shown][1:] if shown else analysis.line))
        place = stack.take(56 if rect.height > px(300) else 38)
        draw_paragraph(ui.surface, line, place, size=theme.SMALL, colour=theme.MUTED)
        ui.tip(place, line)
        moves = analysis.moves
        width = 122 if any(each.plies for each in moves) else 44
        self._table.layout = (
            Column(width=44 if not best.move.captured else 84),
            Column(width=width),
            Column(),
        )
        pointed = self._table.draw(
            ui,
            stack.rest,
            [_row(analysis, each) for each in moves],
            on_click=lambda index: self._on_play(moves[index].move),
        )
        self._pointed = None if pointed is None else moves[pointed].move


def _row(analysis: Analysis, each: MoveValue) -> list[Cell]:
    replies = "  ".join(map(str, analysis.lines[each.move][1:]))
    return [str(each.move), value_text(analysis, each), (replies, theme.MUTED)]
