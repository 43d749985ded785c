"""The card under the loop: the game on a board, and the work of the module that is lit."""

from pygame import Rect

from checkers.app.charts.learning import weight_colours
from checkers.app.text import feature_text, number, symbol
from checkers.app.train.controller import TrainController
from checkers.app.train.narration import Narrator
from checkers.app.train.scene import Module, Scene, TrainingGame
from checkers.app.window.board import BoardArea, draw_board, lit
from checkers.app.window.screens.train.lms_step import draw_lms_step
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, inset, rows
from checkers.app.window.toolkit.plot_area import shade
from checkers.app.window.toolkit.readouts import draw_bar
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Column, Scroller, Table
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import card
from checkers.fen import START_FEN, parse_fen

HYPOTHESIS_WIDTH = 176
STORY, STORY_HEIGHT, WIDEST_STORY = 14, 76, 480
LEAST_BAR_SCALE = 1.0  # so that a tiny first weight does not look large


class Stage:
    def __init__(self, controller: TrainController) -> None:
        self._controller = controller
        self._options = _table(
            Column("Move"), Column("leaves each x", 1.5), Column("and V̂", 66, "right")
        )
        self._examples = _table(
            Column("Board b"), Column("V_train(b)", 1.1, "right"), Column("from", 1.1, "right")
        )
        self._weights, self._changes = Scroller(row_height=34), Scroller(row_height=20)
        self._listed: tuple[Scene, list[list[str]]] | None = None

    def draw(self, ui: Ui, rect: Rect, narrator: Narrator, waiting: bool) -> None:
        thread, scene, room = self._controller.thread, narrator.scene, card(ui, rect)
        story = narrator.story(thread.running, thread.stepper.finished, waiting)
        if scene.update:
            draw_lms_step(ui, room, narrator, story.title, self._changes, self._show_update)
            return
        board = room.move_to(width=room.height)
        room = Rect(board.right + px(16), room.top, room.width - board.width - px(16), room.height)
        if scene.weights:
            room, beside = columns(room, 1.0, HYPOTHESIS_WIDTH, gap=16)
            _draw_hypothesis(ui, beside, narrator, self._weights)
        room.width = min(room.width, px(WIDEST_STORY))
        stack = Stack(room, gap=4)
        title = draw_paragraph(ui.surface, story.title, stack.rest, bold=True)
        stack.skip(title)
        for paragraph in story.text.splitlines():
            size = theme.SMALL if scene.options or scene.module == Module.CRITIC else STORY
            used = draw_paragraph(ui.surface, paragraph, stack.rest, size=size, colour=theme.MUTED)
            stack.skip(used + px(2))
        if not scene.game:
            draw_board(ui.surface, board, parse_fen(START_FEN), numbers=True)
        elif scene.module == Module.CRITIC:
            row = self._draw_examples(ui, stack.rest, narrator)
            _draw_game(ui, board, scene.game, scene.ply if row is None else scene.lesson.plies[row])
        elif scene.module == Module.PERFORMANCE_SYSTEM:
            below = rows(room, STORY_HEIGHT, 1.0)[1]  # steady, while the words above it change
            self._draw_move(ui, board, below, scene, scene.game)
        else:
            _draw_game(ui, board, scene.game, scene.ply)

    def _draw_move(self, ui: Ui, rect: Rect, room: Rect, scene: Scene, game: TrainingGame) -> None:
        board, played = _draw_game(ui, rect, game, scene.ply), game.moves[scene.ply]
        if moves := [option.move for option in scene.options]:
            lines = [
                [
                    str(move),
                    ",".join(feature_text(t.x) for t in after.terms[1:]),
                    number(after.value),
                ]
                for move, after, _, _ in scene.options
            ]
            row = self._options.draw(ui, room, lines, selected=moves.index(played))
            if row is not None:
                board.arrow(moves[row].path, theme.TEXT)
        board.arrow(played.path, theme.WARNING if game.explored(scene.ply) else theme.ACCENT)

    def _draw_examples(self, ui: Ui, rect: Rect, narrator: Narrator) -> int | None:
        """Returns the example under the mouse."""
        scene = narrator.scene
        if not self._listed or self._listed[0] is not scene:
            lines = [
                [f"{ply + 1} {narrator.side(ply)}", number(label, 3), narrator.label_origin(ply)]
                for ply, label in zip(scene.lesson.plies, scene.lesson.labels, strict=True)
            ]
            self._listed = scene, lines
            self._examples.scroller.top = len(lines)  # the end, where the result comes in
        empty = "No board could be labelled"
        return self._examples.draw(
            ui, rect, self._listed[1], on_click=self._show_update, empty=empty
        )

    def _show_update(self, example: int) -> None:
        self._controller.thread.navigate(lambda stepper: stepper.show_update(example))


def _table(*layout: Column) -> Table:
    return Table(*layout, row_height=20, size=theme.SMALL)


def _draw_game(ui: Ui, rect: Rect, game: TrainingGame, ply: int) -> BoardArea:
    tints = dict.fromkeys(game.moves[ply - 1].path, lit(share=0.3)) if ply else {}
    return draw_board(ui.surface, rect, game.position(ply), numbers=True, tints=tints)


def _draw_hypothesis(ui: Ui, rect: Rect, narrator: Narrator, scroller: Scroller) -> None:
    weights, names = narrator.scene.weights, narrator.settings.kind.names
    draw_box(ui.surface, rect, theme.WELL)
    title, rest = rows(inset(rect, 10, 6), 22, 1.0, gap=2)
    draw_text(ui.surface, "The hypothesis", title, size=theme.SMALL, bold=True)
    scale, colours = max(LEAST_BAR_SCALE, *map(abs, weights)), weight_colours(weights)
    for index, place in scroller.place(ui, rest, len(weights)):
        label = symbol("w", index, names[index].replace("pieces th", "th"))
        caption, below = rows(place, 15, 17, gap=0)
        draw_text(ui.surface, label, caption, size=12, colour=theme.MUTED, whole=True)
        track, value = columns(below, 1.0, 62, gap=4)
        draw_text(ui.surface, number(weights[index]), value, size=theme.SMALL, align="right")
        track = track.move_to(height=px(6)).move_to(centery=track.centery)
        draw_bar(ui, track, weights[index], scale, shade(colours.get(index, "muted")))
