"""A graph of how the game went, with the moves that lost most and what was better."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from checkers.app.charts.chart import GREY, ORANGE, RED, YELLOW, Axis, Chart, Rule, Series
from checkers.app.play.controller import PlayController
from checkers.app.play.seats import seats_from_tags
from checkers.app.play.wording import lead_text
from checkers.app.practice.progress import Mistake
from checkers.app.text import numbered
from checkers.app.window.screens.play.line_of_play import draw_line_of_play
from checkers.app.window.screens.play.move_list import MARK_COLOURS
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import Stack, columns, grid, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import Colour
from checkers.app.window.toolkit.ui import Region, Ui
from checkers.app.window.toolkit.widgets import button, progress_bar
from checkers.fen import format_fen
from checkers.moves import Move
from checkers.pieces import SIDES
from learner.coach.reasons import LINE_PLIES
from learner.coach.review import WORDS, summary, write_marks

COLOURS = {"?!": YELLOW, "?": ORANGE, "??": RED}
RETRY = "Try again from each position where you made a mistake or a blunder"
KEEP = "Write the marks and the better lines into the game, to be saved and copied with it"


class ReviewPanel:
    def __init__(
        self, controller: PlayController, retry: Callable[[dict[str, Mistake]], object]
    ) -> None:
        self._controller, self._retry = controller, retry
        self._view = ChartView(framed=False)
        self._scroller = Scroller(row_height=24)
        self._charted: object = None

    def arrows(self) -> list[tuple[Move, Colour]]:
        """Before a mistake: the move that was played, and the better one."""
        session = self._controller.session
        for verdict in self._controller.adviser.verdicts[session.ply : session.ply + 1]:
            if verdict.mark and session.node.is_main:
                return [(verdict.played, MARK_COLOURS[verdict.mark]), (verdict.best, theme.ACCENT)]
        return []

    def next_mistake(self) -> None:
        marked = self._marked()
        if later := [ply for ply in marked if ply > self._controller.session.ply] or marked:
            self._controller.go_to(later[0])

    def draw(self, ui: Ui, rect: Rect) -> None:
        controller = self._controller
        session = controller.session
        if not session.moves:
            draw_text(ui.surface, "No moves to review", rect, colour=theme.MUTED, align="center")
            return
        stack, marked = Stack(rect, gap=2), self._marked()
        self._view.draw(
            ui, stack.take(150), self._chart(), lambda x: controller.go_to(round(2 * x))
        )
        self._draw_summary(ui, stack.take(36))
        current = (
            marked.index(session.ply) if session.ply in marked and session.node.is_main else None
        )
        for index, place in self._scroller.place(ui, stack.rest, len(marked), current):
            hovered = ui.region(Region(place, on_click=partial(controller.go_to, marked[index])))
            if hovered or index == current:
                draw_box(ui.surface, place, theme.GRID, radius=5)
            self._draw_mistake(ui, inset(place, 4, 0), marked[index])

    def _draw_summary(self, ui: Ui, rect: Rect) -> None:
        controller, verdicts = self._controller, self._controller.adviser.verdicts
        done = sum(each.is_final for each in verdicts) / len(controller.session.moves)
        words, keep, retry = columns(rect, 1.0, 98, 62, gap=4)
        if done < 1:
            text = "Reviewing…" if controller.adviser.working else "The review failed"
            draw_text(ui.surface, text, words, size=theme.SMALL, colour=theme.MUTED)
            progress_bar(ui, inset(keep.union(retry), 0, 16), done)
            return
        for side, line in zip(SIDES, grid(words, 1, 2, gap=0), strict=True):
            text = f"{controller.sides.of(side)}: {summary(verdicts, side)}"
            draw_text(ui.surface, text, line, size=theme.SMALL, whole=True)
        mistakes = self._own_mistakes()
        button(
            ui, inset(keep, 0, 3), "Keep marks", self._keep, enabled=bool(self._marked()), tip=KEEP
        )
        again = partial(self._retry, mistakes)
        button(ui, inset(retry, 0, 3), "Retry", again, enabled=bool(mistakes), tip=RETRY)

    def _draw_mistake(self, ui: Ui, rect: Rect, ply: int) -> None:
        controller, verdict = self._controller, self._controller.adviser.verdicts[ply]

        def show(line: list[Move], shown: int = 1) -> None:
            controller.go_to(ply)
            controller.try_line(line, shown)

        played, why, better = columns(rect, 90, 1.0, 100, gap=4)
        number = controller.session.record.game.move_number(ply + 1)
        text = numbered(number, verdict.side, f"{verdict.played}{verdict.mark}")
        draw_text(ui.surface, text, played, size=14, colour=MARK_COLOURS[verdict.mark], whole=True)
        lead = lead_text(verdict.side, verdict.value, verdict.is_exact, controller.sides)
        tip = f"{verdict.reason} Then: {lead}. Click to play it through."
        hovered = ui.region(Region(why, tip=tip, on_click=partial(show, verdict.why.line)))
        colour = theme.TEXT if hovered else theme.ACCENT
        draw_text(ui.surface, verdict.reason, why, size=theme.SMALL, colour=colour)
        ui.tip(better, "Better play")
        line = verdict.line[:LINE_PLIES]
        draw_line_of_play(ui, better, line, partial(show, line))

    def _own_mistakes(self) -> dict[str, Mistake]:
        """Those of whoever was not the computer."""
        record, verdicts = self._controller.session.record, self._controller.adviser.verdicts
        computers = seats_from_tags(record.tags)
        return {
            format_fen(node.position()): Mistake(str(each.played), str(each.best))
            for node, each in zip(record.root.line(), verdicts, strict=False)
            if each.mark in ("?", "??") and each.side not in computers
        }

    def _marked(self) -> list[int]:
        return [ply for ply, each in enumerate(self._controller.adviser.verdicts) if each.mark]

    def _keep(self) -> None:
        self._controller.change(lambda session: session.leave_trial())
        verdicts = self._controller.adviser.verdicts
        self._controller.edit(lambda node: write_marks(node.path()[0], verdicts))

    def _chart(self) -> Chart:
        session, verdicts = self._controller.session, self._controller.adviser.verdicts
        name = self._controller.sides.of(session.bottom)
        fork = next(node.ply for node in session.node.path()[::-1] if node.is_main)
        if (charted := (verdicts, fork, name, len(session.moves))) != self._charted:
            values = [each.value_for(session.bottom) for each in verdicts]
            series = [Series("", [(ply + 1) / 2 for ply in range(len(values))], values, GREY)]
            for mark, colour in COLOURS.items():
                plies = [ply for ply, each in enumerate(verdicts) if each.mark == mark]
                x, y = [(ply + 1) / 2 for ply in plies], [values[ply] for ply in plies]
                series.append(Series(f"{WORDS[mark]} {mark}", x, y, colour, "points", size=1.5))
            across = Axis(low=0, high=max(len(session.moves) / 2, 1), whole=True)
            up, rules = Axis(f"{name}'s lead", -110, 110), [Rule(x=fork / 2)]
            self._charted, self._drawn = charted, Chart("", across, up, series, rules, empty="")
        return self._drawn
