"""The diagram of the four modules, with the active one lit and what each hands on."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from checkers.app.train.narration import Narrator
from checkers.app.train.scene import Module
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import columns, inset, rows
from checkers.app.window.toolkit.shapes import draw_box, draw_icon
from checkers.app.window.toolkit.text import draw_text, text_width
from checkers.app.window.toolkit.theme import Colour, mix, px
from checkers.app.window.toolkit.ui import Region, Ui

# Each module's name, its job, and what it hands on.
MODULES = (
    ("Experiment Generator", "poses a game", "start board"),
    ("Performance System", "plays it", "game trace"),
    ("Critic", "labels its boards", "examples"),
    ("Generalizer", "fits the weights", "hypothesis"),
)
CAPTION = 12


def draw_loop(
    ui: Ui, rect: Rect, narrator: Narrator, running: bool, on_choose: Callable[[Module], object]
) -> None:
    active, handed = narrator.scene.module, narrator.handed()
    top, bottom = rows(rect, 1.0, 24, gap=0)
    places = columns(top, 1.5, 1.0, 1.5, 1.0, 1.5, 1.0, 1.5, gap=0)
    boxes, gaps = places[::2], places[1::2]
    for module, box in zip(Module, boxes, strict=True):
        name, job, product = MODULES[module]
        lit, all_at_work = module == active, active is None and running
        tip = f"Go to the {name}'s work on this game"
        hovered = ui.region(Region(box, name, tip, partial(on_choose, module)))
        _draw_module(ui, box, name, job, lit, all_at_work, hovered)
        colour = theme.ACCENT if lit or all_at_work else theme.FAINT
        if module < Module.GENERALIZER:
            _draw_arrow(ui, inset(gaps[module], 3, 0), product, handed[module], colour)
        else:
            path = Rect(boxes[0].centerx, bottom.top, box.centerx - boxes[0].centerx, bottom.height)
            _draw_way_back(ui, path, f"{product}: the weights, {handed[module]}", colour)


def _draw_module(
    ui: Ui, rect: Rect, name: str, job: str, lit: bool, at_work: bool, hovered: bool
) -> None:
    fill = theme.ACCENT if lit else theme.SELECTED if at_work else theme.CARD
    fill = mix(fill, theme.TEXT, 0.08 * hovered)
    draw_box(ui.surface, rect, fill, radius=10, border=None if lit else theme.BORDER)
    ink, quiet = (theme.ON_ACCENT, theme.ON_ACCENT) if lit else (theme.TEXT, theme.MUTED)
    words = name.split()
    _, *lines, last, _ = rows(rect, 1.0, *[18] * len(words), 18, 1.0, gap=0)
    for word, line in zip(words, lines, strict=True):
        draw_text(ui.surface, word, line, colour=ink, bold=True, align="center")
    draw_text(ui.surface, job, last, size=CAPTION, colour=quiet, align="center")


def _draw_arrow(ui: Ui, rect: Rect, product: str, amount: str, colour: Colour) -> None:
    _, above, shaft, below, _ = rows(rect, 1.0, 16, 10, 16, 1.0, gap=0)
    ui.surface.fill(colour, (shaft.left, shaft.centery - px(1), shaft.width - px(6), px(2)))
    draw_icon(ui.surface, "play", (shaft.right - px(5), shaft.centery), colour, 12)
    draw_text(ui.surface, product, above, size=CAPTION, colour=_ink(colour), align="center")
    draw_text(ui.surface, amount, below, size=CAPTION, colour=_ink(colour), align="center")


def _draw_way_back(ui: Ui, rect: Rect, words: str, colour: Colour) -> None:
    """From under the last module to under the first, with its words in a gap."""
    line, level = px(2), rect.bottom - px(8)
    arm = (rect.width - text_width(words, CAPTION)) // 2 - px(8)
    ui.surface.fill(colour, (rect.right - line, rect.top, line, level - rect.top))
    ui.surface.fill(colour, (rect.left, rect.top + px(6), line, level - rect.top - px(6)))
    for left in (rect.left, rect.right - arm):
        ui.surface.fill(colour, (left, level - line // 2, arm, line))
    x, half = rect.left + (line - 1) / 2, px(4)
    head = [(x, rect.top + px(1)), (x + half, rect.top + px(9)), (x - half, rect.top + px(9))]
    pygame.draw.polygon(ui.surface, colour, head)
    pygame.draw.aalines(ui.surface, colour, True, head)
    place = rect.move_to(height=px(16)).move_to(centery=level)
    draw_text(ui.surface, words, place, size=CAPTION, colour=_ink(colour), align="center")


def _ink(colour: Colour) -> Colour:
    return theme.MUTED if colour == theme.FAINT else colour
