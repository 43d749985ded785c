"""A board at any size, with its pieces, marks and arrows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.shapes import OVERSAMPLING, canvas, draw_disc, draw_stroke, shrink
from checkers.app.window.toolkit.text import draw_text, render_text
from checkers.app.window.toolkit.theme import Colour, mix, px
from checkers.diagram import CROWN
from checkers.pieces import SQUARES, Piece, Position, Side, SideNames, row_and_column, usual_sides

# The sides differ in lightness as well as hue, so that they can be told apart in grey.
BLACK, RED, DEEP_RED, WHITE = (36, 38, 44), (238, 100, 76), (186, 44, 40), (246, 242, 232)
GOLD = (255, 222, 130)
ARROW_OPACITY = 210

PLATE = 30  # the height of a player's name, in units
BAR = 18  # the width of the evaluation bar
SIDE, WIDEST_SIDE = 430, 680  # the room beside the board
TALLEST = 900


@dataclass(frozen=True)
class BoardArea:
    """Where a board lies in the window. Its methods draw on it."""

    surface: Surface
    rect: Rect
    bottom: Side
    sides: SideNames | None = None

    @property
    def cell(self) -> int:
        return self.rect.width // 8

    def square_rect(self, square: int) -> Rect:
        row, column = row_and_column(square)
        if self.bottom == "black":
            row, column = 7 - row, 7 - column
        corner = Vector2(self.rect.topleft) + Vector2(column, row) * self.cell
        return Rect(corner, (self.cell, self.cell))

    def centre(self, square: int) -> Vector2:
        return Vector2(self.square_rect(square).center)

    def square_at(self, pixel: Point) -> int | None:
        return next((each for each in SQUARES if self.square_rect(each).collidepoint(pixel)), None)

    def piece(self, piece: Piece, centre: Point, opacity: float = 1.0) -> None:
        draw_piece(self.surface, piece, centre, self.cell, opacity, self.sides)

    def dot(self, square: int, colour: Colour = theme.HIGHLIGHT) -> None:
        draw_disc(self.surface, colour, self.centre(square), self.cell * 0.14)

    def ring(self, square: int, colour: Colour = theme.HIGHLIGHT) -> None:
        draw_disc(self.surface, colour, self.centre(square), self.cell * 0.48, self.cell * 0.06)

    def label(self, square: int, text: str) -> None:
        """Write in the middle of a square."""
        size, place = self.cell * 0.32 / theme.look.scale, self.square_rect(square)
        draw_text(self.surface, text, place, size=size, bold=True, align="center")

    def arrow(self, path: Sequence[int], colour: Colour = theme.ACCENT) -> None:
        """An arrow through the squares of a move."""
        first, *others = map(self.square_rect, path)
        area = first.unionall(others)
        points = tuple(each.move(-area.left, -area.top).center for each in (first, *others))
        self.surface.blit(_arrow(points, area.size, self.cell, colour), area)


def draw_board(
    surface: Surface,
    rect: Rect,
    position: Position | None,
    *,
    bottom: Side = "black",
    numbers: bool = False,
    tints: Mapping[int, Colour] | None = None,
    sides: SideNames | None = None,
) -> BoardArea:
    """Draw the largest board that fits. `tints` gives squares a colour of their own."""
    side = max(8, min(rect.size) // 8 * 8)
    board = BoardArea(surface, Rect(0, 0, side, side).move_to(center=rect.center), bottom, sides)
    surface.fill(theme.LIGHT_SQUARE, board.rect)
    for square in SQUARES:
        place = board.square_rect(square)
        surface.fill((tints or {}).get(square, theme.DARK_SQUARE), place)
        if position and square in position.pieces:
            board.piece(position.pieces[square], place.center)
        if numbers:
            size = max(9.0, board.cell * 0.16) / theme.look.scale
            number = render_text(str(square), size, (255, 255, 255))
            surface.blit(number, place.move(board.cell // 28, -board.cell // 60))
    return board


def board_and_side(rect: Rect) -> tuple[Rect, Rect]:
    """The places of a screen's large board, and of what stands beside it."""
    margins = px(BAR + 22)
    size = min(rect.height - 2 * px(PLATE + 6), rect.width - px(SIDE) - margins) // 8 * 8
    width = min(rect.width, size + margins + px(WIDEST_SIDE))
    whole = Rect(0, 0, width, min(rect.height, px(TALLEST))).move_to(center=rect.center)
    board = Rect(0, 0, size, size).move_to(midleft=(whole.left + px(BAR + 8), whole.centery))
    return board, whole.move_to(left=board.right + px(14), width=width - size - margins)


def lit(colour: Colour = theme.HIGHLIGHT, share: float = 0.45) -> Colour:
    """A tint for a square: its own colour, moved towards another."""
    return mix(theme.DARK_SQUARE, colour, share)


def side_colour(side: Side, sides: SideNames | None = None) -> Colour:
    """What the side is called: by the setting, unless a file has `sides` of its own."""
    name = (sides or usual_sides(theme.look.tournament)).of(side)
    return {"Black": BLACK, "White": WHITE}.get(name, DEEP_RED if side == "black" else RED)


def draw_piece(
    surface: Surface,
    piece: Piece,
    centre: Point,
    cell: int,
    opacity: float = 1.0,
    sides: SideNames | None = None,
) -> None:
    """A piece as large as it is on a square of `cell` pixels."""
    image = piece_image(side_colour(piece.side, sides), piece.king, cell)
    image.set_alpha(round(255 * opacity))
    surface.blit(image, image.get_rect(center=centre))


@lru_cache(maxsize=64)
def piece_image(colour: Colour, king: bool, cell: int) -> Surface:
    dark, light = mix(colour, (0, 0, 0), 0.42), mix(colour, (255, 255, 255), 0.24)
    large = canvas((cell, cell), dark)
    unit = large.width / 100
    face = Vector2(50, 47.5) * unit
    pygame.draw.circle(large, (0, 0, 0, 50), Vector2(50, 54.5) * unit, 40 * unit)
    pygame.draw.circle(large, dark, Vector2(50, 52) * unit, 39 * unit)
    pygame.draw.circle(large, light, face, 38.5 * unit)
    pygame.draw.circle(large, colour, face, 36.5 * unit)
    if king:
        ink = GOLD if colour in (BLACK, DEEP_RED) else (60, 26, 20)
        points = [face + Vector2(point.real, point.imag) * 2.15 * unit for point in CROWN]
        pygame.draw.polygon(large, ink, points)
        for tip in points[1::2]:
            pygame.draw.circle(large, ink, tip, 3.4 * unit)
    else:
        groove = light if colour == BLACK else mix(colour, dark, 0.5)
        pygame.draw.circle(large, groove, face, 26 * unit, max(1, round(2 * unit)))
    return shrink(large)


@lru_cache(maxsize=32)
def _arrow(
    centres: tuple[tuple[int, int], ...], size: tuple[int, int], cell: int, colour: Colour
) -> Surface:
    large = canvas(size, colour)
    *shaft, tip = (Vector2(centre) * OVERSAMPLING for centre in centres)
    head = (tip - shaft[-1]).normalize() * cell * OVERSAMPLING * 0.4
    wing = head.rotate(90) * 0.6
    draw_stroke(large, colour, [*shaft, tip - head], cell * OVERSAMPLING * 0.16)
    pygame.draw.polygon(large, colour, [tip, tip - head + wing, tip - head - wing])
    image = shrink(large)
    image.set_alpha(ARROW_OPACITY)
    return image
