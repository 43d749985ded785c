"""Shapes with smooth edges: each is drawn large once, scaled down and kept."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from checkers.app.window.toolkit.theme import RADIUS, Colour, px

OVERSAMPLING = 4

# Strokes through a box of 12 x 12. One that ends where it began is filled.
ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "play": [[(3, 2), (10, 6), (3, 10), (3, 2)]],
    "pause": [[(x, 2), (x + 1, 2), (x + 1, 10), (x, 10), (x, 2)] for x in (3, 8)],
    "stop": [[(3, 3), (9, 3), (9, 9), (3, 9), (3, 3)]],
    "step": [[(2, 2.5), (7.5, 6), (2, 9.5), (2, 2.5)], [(10, 2), (10, 10)]],
    "first": [[(9.5, 2), (5.5, 6), (9.5, 10)], [(2.5, 2), (2.5, 10)]],
    "previous": [[(8, 2), (4, 6), (8, 10)]],
    "next": [[(4, 2), (8, 6), (4, 10)]],
    "last": [[(2.5, 2), (6.5, 6), (2.5, 10)], [(9.5, 2), (9.5, 10)]],
    "down": [[(2.5, 4.5), (6, 8), (9.5, 4.5)]],
    "close": [[(2.5, 2.5), (9.5, 9.5)], [(9.5, 2.5), (2.5, 9.5)]],
    "flip": [
        [(3.2, 11), (3.2, 1), (1, 3.5)],
        [(3.2, 1), (5.4, 3.5)],
        [(8.8, 1), (8.8, 11), (11, 8.5)],
        [(8.8, 11), (6.6, 8.5)],
    ],
}


def canvas(size: Point, colour: Colour) -> Surface:
    """A large clear surface for `shrink`. Its hidden colour is the one that edges fade to."""
    large = Surface(Vector2(size) * OVERSAMPLING, pygame.SRCALPHA)
    large.fill((*colour, 0))
    return large


def shrink(large: Surface) -> Surface:
    return pygame.transform.smoothscale_by(large, 1 / OVERSAMPLING)


def draw_stroke(large: Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    """A thick line with round ends and corners."""
    for start, end in zip(map(Vector2, points), map(Vector2, points[1:]), strict=False):
        if start != end:
            side = (end - start).normalize().rotate(90) * width / 2
            pygame.draw.polygon(large, colour, [start + side, end + side, end - side, start - side])
    for point in points:
        pygame.draw.circle(large, colour, point, width / 2)


def draw_disc(
    surface: Surface, colour: Colour, centre: Point, radius: float, width: float = 0
) -> None:
    """A disc, or with `width` a ring. Lengths are in pixels."""
    image = _disc(max(1, round(radius)), colour, width)
    surface.blit(image, image.get_rect(center=centre))


def draw_box(
    surface: Surface,
    rect: Rect,
    colour: Colour,
    *,
    radius: float = RADIUS,
    border: Colour | None = None,
) -> None:
    """A filled rectangle with round corners."""
    if border:
        draw_box(surface, rect, border, radius=radius)
        rect, radius = rect.inflate(-2 * px(1), -2 * px(1)), radius - 1
    if rect.width <= 0 or rect.height <= 0:
        return
    corner = max(0, min(px(radius), rect.width // 2, rect.height // 2))
    surface.fill(colour, rect.inflate(0, -2 * corner))
    if corner:
        disc = _disc(corner, colour, 0)
        for y, half_y in ((rect.top, 0), (rect.bottom - corner, corner)):
            surface.fill(colour, (rect.left + corner, y, rect.width - 2 * corner, corner))
            for x, half_x in ((rect.left, 0), (rect.right - corner, corner)):
                surface.blit(disc, (x, y), (half_x, half_y, corner, corner))


def draw_veil(surface: Surface, rect: Rect, colour: Colour, opacity: float) -> None:
    """Tint what is already there."""
    veil = Surface(rect.size, pygame.SRCALPHA)
    veil.fill((*colour, round(255 * opacity)))
    surface.blit(veil, rect)


def draw_icon(surface: Surface, name: str, centre: Point, colour: Colour, size: float = 14) -> None:
    image = _icon(name, px(size), colour)
    surface.blit(image, image.get_rect(center=centre))


@lru_cache(maxsize=256)
def _disc(radius: int, colour: Colour, width: float) -> Surface:
    large = canvas((2 * radius, 2 * radius), colour)
    pygame.draw.ellipse(large, colour, large.get_rect(), round(width * OVERSAMPLING))
    return shrink(large)


@lru_cache(maxsize=128)
def _icon(name: str, side: int, colour: Colour) -> Surface:
    large = canvas((side, side), colour)
    unit = large.width / 12
    for stroke in ICONS[name]:
        points = [Vector2(point) * unit for point in stroke]
        draw_stroke(large, colour, points, 1.5 * unit)
        if stroke[0] == stroke[-1]:
            pygame.draw.polygon(large, colour, points)
    return shrink(large)
