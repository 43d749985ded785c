"""A graph of how the game went, with the moves that lost most and what was better."""

from pygame import Rect

from checkers.app.charts.chart import ORANGE, Axis, Chart, Ring, Rule, Series
from checkers.app.play.controller import PlayController
from checkers.app.text import numbered
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import rows
from checkers.app.window.toolkit.table import Cell, Column, Table
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import progress_bar
from checkers.moves import Move
from checkers.pieces import side_name
from learner.search.review import worst_moves


class ReviewPanel:
    def __init__(self, controller: PlayController) -> None:
        self._controller = controller
        self._view = ChartView(framed=False)
        layout = Column("Played", 1.6), Column("Better"), Column("Cost", 34, "right")
        self._table = Table(*layout, row_height=24, size=14)
        self._charted: object = None

    def arrows(self) -> list[tuple[Move, Colour]]:
        """Before a mistake: the move that was played, and the better one."""
        ply = self._controller.session.ply
        for verdict in self._controller.adviser.verdicts[ply : ply + 1]:
            if verdict.mark:
                return [(verdict.played, theme.NEGATIVE), (verdict.best, theme.ACCENT)]
        return []

    def next_mistake(self) -> None:
        worst = worst_moves(self._controller.adviser.verdicts)
        later = [ply for ply in worst if ply > self._controller.session.ply] or worst
        if later:
            self._controller.go_to(later[0])

    def draw(self, ui: Ui, rect: Rect) -> None:
        controller = self._controller
        session, verdicts = controller.session, controller.adviser.verdicts
        if not session.moves:
            draw_text(ui.surface, "No moves to review", rect, colour=theme.MUTED, align="center")
            return
        graph, bar, listing = rows(rect, 1.0, 3, 1.0 if rect.height > px(300) else 0.85, gap=2)
        self._view.draw(ui, graph, self._chart(), lambda x: controller.go_to(round(2 * x)))
        if controller.adviser.working:
            progress_bar(ui, bar, sum(each.is_final for each in verdicts) / len(session.moves))
        worst = worst_moves(verdicts)
        self._table.draw(
            ui,
            listing,
            [self._line(ply) for ply in worst],
            selected=worst.index(session.ply) if session.ply in worst else None,
            on_click=lambda index: controller.go_to(worst[index]),
            empty=self._why_empty(),
        )

    def _why_empty(self) -> str:
        adviser = self._controller.adviser
        if adviser.working:
            return "Reviewing…"
        finished = sum(each.is_final for each in adviser.verdicts) == len(
            self._controller.session.moves
        )
        return "No mistakes found" if finished else "The review failed"

    def _line(self, ply: int) -> list[Cell]:
        verdict = self._controller.adviser.verdicts[ply]
        number = self._controller.session.record.game.move_number(ply + 1)
        return [
            (numbered(number, verdict.side, f"{verdict.played}{verdict.mark}"), theme.NEGATIVE),
            (str(verdict.best), theme.ACCENT),
            f"{verdict.loss:.0f}",
        ]

    def _chart(self) -> Chart:
        session, verdicts = self._controller.session, self._controller.adviser.verdicts
        name = side_name(session.bottom, self._controller.settings.tournament)
        if (charted := (verdicts, session.game, name)) != self._charted:
            values = [each.value_for(session.bottom) for each in verdicts]
            moves = [(ply + 1) / 2 for ply in range(len(values))]
            self._charted = charted
            self._drawn = Chart(
                "",
                Axis(low=0, high=max(len(session.moves) / 2, 1), whole=True),
                Axis(f"value for {name}", -105, 105),
                [Series("", moves, values)],
                rules=[Rule(x=session.ply / 2)],
                marks=[Ring("", moves[ply], values[ply], ORANGE) for ply in worst_moves(verdicts)],
                empty="",
            )
        return self._drawn
