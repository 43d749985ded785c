"""Setting up a position by hand."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from checkers.app.position_setup import PositionSetup
from checkers.app.window.board import BoardArea, draw_board, draw_piece
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, columns, grid
from checkers.app.window.toolkit.shapes import draw_box, draw_icon
from checkers.app.window.toolkit.text import draw_paragraph
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.ui import Pixel, Region, Ui
from checkers.app.window.toolkit.widgets import button, labelled, segmented
from checkers.fen import START_FEN
from checkers.pieces import SIDES, Piece, Side, side_name

BRUSHES = [*(Piece(side, king) for side in SIDES for king in (False, True)), None]


class PositionEditor:
    """A board to paint pieces on. `on_change` gets the FEN of each position that is possible."""

    def __init__(
        self,
        fen: str = START_FEN,
        on_change: Callable[[str], object] | None = None,
        bottom: Side = "black",
    ) -> None:
        self.setup = PositionSetup(fen)
        self.bottom = bottom
        self.brush = BRUSHES[0]
        self._on_change = on_change
        self._stroke: Piece | None = None
        self.fen_field = TextField(fen, placeholder="FEN", on_change=self.load)

    def load(self, fen: str) -> None:
        self.setup.load(fen)
        self.fen_field.text = fen
        self._report()

    def draw(self, ui: Ui, rect: Rect) -> None:
        """The board with its tools at the right, and the FEN below."""
        stack = Stack(rect, gap=12)
        fen = stack.take_bottom()
        board, tools = columns(stack.rest, 1.0, 230, gap=16)
        self.draw_board(ui, board)
        self.draw_tools(ui, tools)
        self.fen_field.draw(ui, fen)

    def draw_board(self, ui: Ui, rect: Rect) -> BoardArea:
        board = draw_board(ui.surface, rect, self.setup.position, bottom=self.bottom, numbers=True)

        def press(pixel: Pixel) -> None:
            there = self.setup.position.pieces.get(board.square_at(pixel) or 0)
            self._stroke = None if there == self.brush else self.brush
            paint(pixel)

        def paint(pixel: Pixel) -> None:
            self._put(board.square_at(pixel), self._stroke)

        def erase(pixel: Pixel) -> None:
            self._put(board.square_at(pixel), None)

        ui.region(Region(board.rect, on_press=press, on_drag=paint, on_right_click=erase))
        return board

    def draw_tools(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect, gap=12)
        palette = labelled(ui, stack.take(64), "Piece to place")
        for brush, cell in zip(BRUSHES, grid(palette, len(BRUSHES), gap=3), strict=True):
            self._draw_brush(ui, cell, brush)
        names = {side: side_name(side, theme.look.tournament) for side in SIDES}
        turn = labelled(ui, stack.take(54), "Side to move")
        segmented(ui, turn, names, self.setup.position.turn, self._set_turn)
        clear, start = grid(stack.take(), 2)
        button(ui, clear, "Clear", self._clear)
        button(ui, start, "Opening", partial(self.load, START_FEN), tip="The usual first position")
        problem = self.setup.problem
        advice = "Click or drag to place pieces. Click one again, or right-click, to remove it."
        colour = theme.WARNING if problem else theme.MUTED
        draw_paragraph(ui.surface, problem or advice, stack.rest, size=14, colour=colour)

    def _draw_brush(self, ui: Ui, rect: Rect, brush: Piece | None) -> None:
        name = "Remove"
        if brush:
            name = (
                f"{side_name(brush.side, theme.look.tournament)} {'king' if brush.king else 'man'}"
            )
        ui.region(Region(rect, name, name, partial(setattr, self, "brush", brush)))
        chosen = brush == self.brush
        fill, edge = (theme.DARK_SQUARE, theme.TEXT) if chosen else (theme.BORDER, None)
        draw_box(ui.surface, rect, fill, border=edge)
        if brush:
            draw_piece(ui.surface, brush, rect.center, min(rect.size))
        else:
            draw_icon(ui.surface, "close", rect.center, theme.TEXT, 18)

    def _put(self, square: int | None, piece: Piece | None) -> None:
        if square and self.setup.position.pieces.get(square) != piece:
            self.setup.put(square, piece)
            self._edited()

    def _set_turn(self, side: Side) -> None:
        self.setup.set_turn(side)
        self._edited()

    def _clear(self) -> None:
        self.setup.clear()
        self._edited()

    def _edited(self) -> None:
        self.fen_field.text = self.setup.fen
        self._report()

    def _report(self) -> None:
        if self._on_change and not self.setup.problem:
            self._on_change(self.setup.fen)


class EditorDialog(Dialog):
    title = "Set up a position"
    size = (780, 660)
    accept_label = "Use position"

    def __init__(
        self, fen: str, on_accept: Callable[[str], object], bottom: Side = "black"
    ) -> None:
        self.editor = PositionEditor(fen, lambda _: setattr(self, "error", ""), bottom)
        self.field, self._on_accept = self.editor.fen_field, on_accept

    def draw(self, ui: Ui, rect: Rect) -> None:
        self.editor.draw(ui, rect)

    def accept(self, ui: Ui) -> None:
        if problem := self.editor.setup.problem:
            raise ValueError(problem)
        self._on_accept(self.editor.setup.fen)
