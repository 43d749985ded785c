"""The dialog in which features are ticked on and off, and new ones are painted."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from checkers.app.text import counted
from checkers.app.train.controller import TrainController
from checkers.app.train.feature_choice import FeatureChoice
from checkers.app.window.board import BoardArea, draw_board, lit
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.readouts import draw_note
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Action, Pixel, Region, Ui
from checkers.app.window.toolkit.widgets import button, segmented, toggle
from checkers.pieces import SQUARES
from learner.value.linear.lists import Feature, name_of
from learner.value.linear.phrases import PIECES, Phrase

SIDES = {"own": "Own", "opponent": "Opponent's", "both": "One for each"}
MOST_NAMED = 4


class FeaturesDialog(Dialog):
    title, size, accept_label = "What V̂ can see", (900, 690), "Use these"

    def __init__(self, controller: TrainController, judge: Action) -> None:
        self._controller, self._judge = controller, judge
        self.choice = FeatureChoice(controller.settings)
        self._scroller = Scroller(row_height=28)
        self._paints = True  # or erases, for as long as a drag lasts

    def accept(self, ui: Ui) -> None:
        self._controller.change(features=self.choice.features)

    def draw(self, ui: Ui, rect: Rect) -> None:
        left, right = (Stack(each) for each in columns(rect, 1.0, 400, gap=28))
        draw_text(ui.surface, "Tick the features", left.take(20), bold=True)
        words, judge = columns(left.take_bottom(), 1.0, 170)
        if self.choice.ticked:
            kind, rate = self.choice.settings.kind, self.choice.settings.rate
            count = counted(len(kind.names) - 1, "feature")
            draw_text(ui.surface, f"{count}: {kind.games:,} games, η = {rate:g}", words, size=14)
            button(ui, judge, "Does it play better?", partial(self._accept_and_judge, ui))
        self._draw_painting(ui, right, self._draw_list(ui, left.rest))

    def _draw_list(self, ui: Ui, rect: Rect) -> tuple[Feature, ...]:
        """Returns the features under the mouse."""
        lines = [*self.choice.lines.items()]
        pointed: tuple[Feature, ...] = ()
        newest = len(lines) - 1 if lines[-1][0] in self.choice.ticked else None
        for index, place in self._scroller.place(ui, rect, len(lines), newest):
            name, features = lines[index]
            on, tick = name in self.choice.ticked, partial(self.choice.tick, name)
            switch, count = columns(place, 1.0, 90)
            toggle(ui, switch, name.replace("opponent ", "opponent's "), on, tick)
            if len(features) > 1:
                words = counted(len(features), "feature")
                draw_text(ui.surface, words, count, size=theme.SMALL, colour=theme.MUTED)
            pointed = features if ui.hovered(place) else pointed
        return pointed

    def _draw_painting(self, ui: Ui, stack: Stack, pointed: tuple[Feature, ...]) -> None:
        painting = self.choice.painting

        def setter(name: str) -> Callable[[object], None]:
            return partial(setattr, painting, name)

        draw_text(
            ui.surface, "Or make one: choose pieces, and paint squares", stack.take(20), bold=True
        )
        segmented(ui, stack.take(), SIDES, painting.side, setter("side"))
        counts, threatened = columns(stack.take(), 1.0, 150)
        segmented(ui, counts, {n: n.title() for n in PIECES}, painting.counts, setter("counts"))
        toggle(ui, inset(threatened, 4, 0), "Threatened", painting.threatened, setter("threatened"))
        words, add = columns(stack.take_bottom(54), 1.0, 80)
        button(ui, inset(add, 0, 10), "Add", self.choice.add_painting)
        shown = pointed or painting.phrases
        names = [*map(name_of, shown[:MOST_NAMED]), *["…"] * (len(shown) > MOST_NAMED)]
        draw_note(ui, words, ", ".join(names), theme.TEXT)
        caption = "Own men (yellow) move up. No squares means all of them."
        draw_note(ui, stack.take_bottom(18), caption)
        tints = {
            square: lit(theme.HIGHLIGHT if phrase.side == "own" else theme.BAD, 0.75)
            for phrase in reversed(shown)
            if isinstance(phrase, Phrase) and len(phrase.squares) < len(SQUARES)
            for square in phrase.squares
        }
        board = draw_board(ui.surface, stack.rest, None, numbers=True, tints=tints)
        press, drag = partial(self._press, board), partial(self._paint, board)
        ui.region(Region(board.rect, "Squares", on_press=press, on_drag=drag))

    def _press(self, board: BoardArea, pixel: Pixel) -> None:
        self._paints = board.square_at(pixel) not in self.choice.painting.squares
        self._paint(board, pixel)

    def _paint(self, board: BoardArea, pixel: Pixel) -> None:
        if square := board.square_at(pixel):
            squares = self.choice.painting.squares
            squares.add(square) if self._paints else squares.discard(square)

    def _accept_and_judge(self, ui: Ui) -> None:
        self.submit(ui)
        if self not in ui.overlays:
            self._judge()
