"""The board that is played on: its marks, its animations, and the mouse."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from checkers.app.play import edits
from checkers.app.play.entry import MoveEntry
from checkers.app.play.tabletop import Tabletop
from checkers.app.window.animation import TAKEN_OPACITY, Animation
from checkers.app.window.board import BoardArea, draw_board, lit
from checkers.app.window.sounds import Name
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.theme import Colour
from checkers.app.window.toolkit.ui import Pixel, Region, Ui
from checkers.diagram import INKS
from checkers.moves import Move
from checkers.pdn.tree import Drawing
from checkers.pieces import Position

Step = Callable[[MoveEntry], Move | None]
MOST_WAITING = 2  # animations: any more and the board would lag behind the game


class BoardView:
    def __init__(
        self,
        controller: Tabletop,
        enter: Callable[[Step], None],
        sound: Callable[[Name], None],
    ) -> None:
        self.animations: list[Animation] = []
        self._controller, self._enter, self._sound = controller, enter, sound
        self._dragged_to: Pixel | None = None
        self._pressed: int | None = None  # the square on which the piece was picked up
        self._was_chosen = False
        self._hops_shown = 0  # how much of the move in hand the person has already seen

    def animate(self, before: Position, move: Move, by_person: bool) -> None:
        animation = Animation(before, move)
        if by_person:
            self.animations.clear()
            animation.hop = len(move.path) if self._dragged_to else self._hops_shown
        if animation.done or not self._controller.settings.animation:
            self._sound(animation.last_sound)
        else:
            self.animations = [*self.animations, animation][-MOST_WAITING:]

    def draw(self, ui: Ui, rect: Rect, arrows: Sequence[tuple[Move, Colour]]) -> None:
        controller = self._controller
        self._advance(ui)
        animation = self.animations[0] if self.animations else None
        entry = controller.entry
        last = animation.move.path if animation else _last_path(controller)
        self.board = board = draw_board(
            ui.surface,
            rect,
            animation.bystanders if animation else self._resting(),
            bottom=controller.session.bottom,
            numbers=controller.settings.numbers or bool(entry.digits),
            tints=dict.fromkeys(last, lit(share=0.3)) | dict.fromkeys(entry.path, lit(share=0.7)),
            sides=controller.sides,
        )
        ui.region(
            Region(
                board.rect,
                on_press=self._press,
                on_drag=self._drag,
                on_release=self._release,
                on_right_drag=self._draw_or_cancel,
                on_wheel=lambda notches: controller.step("left" if notches > 0 else "right"),
            )
        )
        if animation:
            animation.draw(board)
            return
        in_hand = ui.right_press and not entry.path and self._drawing(ui.right_press, ui.mouse)
        for squares, ink in (*controller.session.node.drawings, *([in_hand] if in_hand else [])):
            red, green, blue = bytes.fromhex(INKS[ink][1:])
            if len(set(squares)) == 1:
                board.ring(squares[0], (red, green, blue))
            else:
                board.arrow(squares, (red, green, blue))
        if hint := controller.hint:
            arrows = [(hint.move, theme.GOOD)] * (hint.step > 1)
            if hint.step == 1:
                board.ring(hint.move.path[0], theme.GOOD)
        for move, colour in arrows if not entry.path else ():
            board.arrow(move.path, colour)
        if controller.persons_turn:
            self._draw_entry(board, entry)
        self._hops_shown = max(len(entry.path) - 1, 0)

    def _drawing(self, start: Pixel, end: Pixel) -> Drawing | None:
        """Green, or with Shift red, with Alt blue, and with both yellow."""
        first, last, held = *map(self.board.square_at, (start, end)), pygame.key.get_mods()
        ink = "GRBY"[bool(held & pygame.KMOD_SHIFT) + 2 * bool(held & pygame.KMOD_ALT)]
        return Drawing(tuple(dict.fromkeys((first, last))), ink) if first and last else None

    def _draw_or_cancel(self, start: Pixel, end: Pixel) -> None:
        if self._controller.entry.path:
            self._controller.entry.clear()
        elif drawing := self._drawing(start, end):
            self._controller.edit(partial(edits.draw, drawing))

    def _advance(self, ui: Ui) -> None:
        if self.animations:
            ui.redraw()
            if sound := self.animations[0].advance():
                self._sound(sound)
            if self.animations[0].done:
                del self.animations[0]

    def _resting(self) -> Position:
        """The position without the piece in hand and those that it has jumped."""
        entry = self._controller.entry
        turn, pieces = entry.game.position()
        lifted = {*entry.path[:1], *entry.captured}
        return Position(turn, {at: piece for at, piece in pieces.items() if at not in lifted})

    def _draw_entry(self, board: BoardArea, entry: MoveEntry) -> None:
        if not entry.path:
            for square in {move.path[0] for move in entry.candidates if move.captured}:
                board.ring(square)
            return
        pieces = entry.game.position().pieces
        for square in entry.captured:
            board.piece(pieces[square], board.centre(square), TAKEN_OPACITY)
        for move in entry.candidates:
            for square in move.path[len(entry.path) + 1 :]:
                board.dot(square, lit(share=0.4))
        for square in entry.targets:
            board.dot(square)
        if self._dragged_to and (under := board.square_at(self._dragged_to)) in entry.targets:
            board.ring(under, theme.TEXT)
        board.piece(pieces[entry.path[0]], self._dragged_to or board.centre(entry.path[-1]))

    def _press(self, pixel: Pixel) -> None:
        entry, square = self._controller.entry, self.board.square_at(pixel)
        self._pressed = self._dragged_to = None
        self._was_chosen = entry.path == (square,)
        if square is None and len(entry.path) < 2:
            entry.clear()
        elif square is not None:
            if self._controller.persons_turn:
                self.animations.clear()
            if entry.path[-1:] != (square,):
                self._enter(lambda entry: entry.choose(square))
            if self._controller.entry.path[-1:] == (square,):
                self._pressed = square

    def _drag(self, pixel: Pixel) -> None:
        if self._pressed:
            self._dragged_to = pixel

    def _release(self, pixel: Pixel) -> None:
        entry, square = self._controller.entry, self.board.square_at(pixel)
        if entry.path[-1:] == (self._pressed,):
            if square == self._pressed and self._was_chosen:
                entry.clear()
            elif square != self._pressed and self.board.rect.collidepoint(pixel):
                self._enter(lambda entry: entry.drop_on(square))
        self._pressed = self._dragged_to = None


def _last_path(controller: Tabletop) -> tuple[int, ...]:
    moves = controller.session.game.moves
    return moves[-1].path if moves else ()
