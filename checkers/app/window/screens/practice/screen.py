"""The Practice screen: puzzles, one's own mistakes, classic endings and problem files."""

from functools import partial
from typing import Any, cast

from pygame import Rect

from checkers.app.play.library import study_of
from checkers.app.play.session import STEPS
from checkers.app.practice.attempt import Attempt
from checkers.app.practice.course import KINDS, Course
from checkers.app.practice.wording import about_course, status
from checkers.app.window.board import PLATE, board_and_side
from checkers.app.window.board_screen import BoardScreen
from checkers.app.window.screen import Frame
from checkers.app.window.screens.play.screen import PlayScreen
from checkers.app.window.screens.play.tables_offer import draw_tables_offer
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, grid
from checkers.app.window.toolkit.table import Cell, Column, Table
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.theme import mix, px
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, card, segmented
from checkers.pdn import Record
from checkers.pieces import other
from learner.coach.classics import CLASSICS
from learner.coach.puzzles import Puzzle, shipped_puzzles

FILLS = {"solved": mix(theme.CARD, theme.GOOD, 0.3), "wrong": mix(theme.CARD, theme.ALARM, 0.25)}


class PracticeScreen(BoardScreen):
    shortcuts = (
        ("11-15, 9x18x27", "Type a move; Esc starts again"),
        ("H", "Hint: the idea, the piece, the move"),
        ("A", "Show the answer"),
        ("Left, Right", "Step through the moves"),
        ("Enter", "Try again, or go on"),
        ("N", "The next one"),
    )

    def __init__(self, app: Frame) -> None:
        super().__init__(app)
        self._play = cast("PlayScreen", app.screen("play"))
        play = self._play.controller
        self.attempt = attempt = Attempt(app.worker, play.players, play.settings, self)
        self.course = Course(attempt, play.saver, play.progress, play.tables)
        self._seat(attempt, self._play.sounds)
        self._keys = {key: partial(attempt.step, key) for key in STEPS[:4]}
        self._keys |= {"h": attempt.ask_hint, "a": attempt.show_answer, "n": self._go_on}
        self._keys |= {"return": self._proceed, "escape": lambda: attempt.entry.clear()}
        self._endings = Table(Column(), Column(width=60, align="right"), row_height=26, size=14)
        self.course.choose("puzzles")
        app.worker.start(lambda _: shipped_puzzles(), self._take_puzzles)

    def open(self, **options: Any) -> None:
        if "problem" in options:
            self.course.problem, self._path = options["problem"], options["path"]
            self.course.choose("problems")
        elif "mistakes" in options:
            self.course.retry(options["mistakes"])

    def update(self) -> None:
        course = self.course
        if course.kind == "endings" and not (self.attempt.task or course.lacks_tables):
            course.choose("endings")  # the tables have just been built
        if self.attempt.update():
            self.app.ui.redraw()

    def draw(self, ui: Ui, rect: Rect) -> None:
        attempt, course = self.attempt, self.course
        board, side = board_and_side(rect)
        title = board.move_to(height=px(PLATE)).move_to(bottom=board.top - px(6))
        draw_text(ui.surface, attempt.task.title if attempt.task else "", title, size=17, bold=True)
        self.board_view.draw(ui, board, [])
        stack, labels = Stack(side), {kind: kind.title() for kind in KINDS}
        labels["mistakes"] += f" ({due})" if (due := len(course.progress.due())) else ""
        segmented(ui, stack.take(), labels, course.kind, course.choose)
        self._draw_status(
            ui, stack.take(98), status(attempt, course), FILLS.get(attempt.state, theme.CARD)
        )
        self._draw_actions(ui, stack.take(70))
        inside = Stack(card(ui, stack.rest))
        inside.skip(
            draw_paragraph(
                ui.surface, about_course(attempt, course), inside.rest, size=14, colour=theme.MUTED
            )
        )
        if course.kind == "endings":
            self._draw_endings(ui, inside)
        elif course.kind == "problems":
            files, (first, second) = self._play.games, grid(inside.take(), 2)
            button(ui, first, "Open a file…", files.choose_file)
            button(ui, second, "Its list…", files.show_list, enabled=files.has_list)

    def _draw_actions(self, ui: Ui, rect: Rect) -> None:
        attempt = self.attempt
        state, has_task = attempt.state, bool(attempt.task)
        hint, answer, study, again, start, onward = grid(rect, 3, 2, gap=6)
        is_open = has_task and state not in ("solved", "shown")
        button(ui, hint, "Hint", attempt.ask_hint, enabled=attempt.persons_turn, tip="H")
        button(ui, answer, "Show the answer", attempt.show_answer, enabled=is_open, tip="A")
        button(
            ui, study, "Study it", self._study, enabled=has_task, tip="Open it on the Play screen"
        )
        is_off = state in ("wrong", "shown")
        button(
            ui, again, "Try again", attempt.try_again, primary=is_off, enabled=is_off, tip="Enter"
        )
        button(ui, start, "From the start", attempt.restart, enabled=has_task)
        button(
            ui, onward, "Next", self._go_on, primary=state == "solved", enabled=has_task, tip="N"
        )

    def _draw_endings(self, ui: Ui, stack: Stack) -> None:
        course, sides = self.course, self.attempt.sides
        hero = CLASSICS[course.classic].hero
        if course.lacks_tables:
            draw_tables_offer(ui, stack.take_bottom(), self._play.controller.tables)
        else:
            options = {True: f"Play {sides.of(hero)}", False: f"Play {sides.of(other(hero))}"}
            segmented(
                ui,
                stack.take_bottom(),
                options,
                course.plays_hero,
                partial(course.drill, course.classic),
            )
        lines: list[list[Cell]] = [
            [each.name, ("done" * (each.fen in course.progress.solved), theme.GOOD)]
            for each in CLASSICS
        ]
        choose = partial(course.drill, plays_hero=True)
        self._endings.draw(ui, stack.rest, lines, selected=course.classic, on_click=choose)

    def _take_puzzles(self, puzzles: list[Puzzle]) -> None:
        self.course.puzzles = puzzles
        if self.course.kind == "puzzles":
            self.course.choose("puzzles")

    def _proceed(self) -> None:
        (self._go_on if self.attempt.state == "solved" else self.attempt.try_again)()

    def _go_on(self) -> None:
        if self.course.kind == "problems":
            self._play.games.step_through_list("down")
        else:
            self.course.go_on()

    def _study(self) -> None:
        """A problem opens as its file has it. Anything else has the moves that are on the board."""
        attempt = self.attempt
        record = attempt.origin or Record.from_game(attempt.session.game)
        session = study_of(record, self._path if attempt.origin else None, attempt.session.game)
        session.bottom = attempt.session.bottom
        self._play.controller.start(session)
        self.app.show("play")
