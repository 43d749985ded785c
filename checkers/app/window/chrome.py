"""What the frame draws around and over a screen: tabs, messages, tips and the list of keys."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from checkers.app.window.board import RED, piece_image
from checkers.app.window.rules_dialog import RulesDialog
from checkers.app.window.screens import SCREENS
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import columns, grid, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import (
    draw_paragraph,
    draw_text,
    line_height,
    text_width,
    wrap,
)
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Action, Region, Ui

BAR_HEIGHT = 46
TABS_WIDTH = 660
EVERYWHERE = (
    ("Ctrl+1 to 5", "The screens"),
    ("Tab, Enter", "Reach and press any control"),
    ("F1, F2", "This list; the rules"),
    ("Ctrl+Q", "Quit"),
)


def draw_tabs(
    ui: Ui, rect: Rect, current: str, on_choose: Callable[[str], object], on_help: Action
) -> None:
    ui.surface.fill(theme.CARD, rect)
    logo, name, *tabs, _, rules, keys = columns(
        inset(rect, 12, 0), 32, 104, *[92] * len(SCREENS), 1.0, 64, 92, gap=4
    )
    image = piece_image(RED, True, logo.width)
    ui.surface.blit(image, image.get_rect(center=logo.center))
    draw_text(ui.surface, "Checkers", name, size=theme.HEADING, bold=True)
    for screen, tab in zip(SCREENS, tabs, strict=True):
        _draw_tab(ui, tab, screen.title(), screen == current, partial(on_choose, screen))
    _draw_tab(ui, rules, "Rules", False, lambda: ui.open(RulesDialog()))
    _draw_tab(ui, keys, "Keys (F1)", False, on_help)


def _draw_tab(ui: Ui, rect: Rect, label: str, current: bool, on_click: Action) -> None:
    hovered = ui.region(Region(inset(rect, 0, 4), label, on_click=on_click))
    colour = theme.TEXT if current or hovered else theme.MUTED
    draw_text(ui.surface, label, rect, colour=colour, bold=current, align="center")
    if current:
        line = inset(rect, 12, 0).move_to(height=px(3)).move_to(bottom=rect.bottom)
        draw_box(ui.surface, line, theme.ACCENT)


def draw_toast(ui: Ui) -> None:
    if ui.notice is None:
        return
    left = ui.notice.until - time.monotonic()
    if left <= 0:
        ui.notice = None
        return
    ui.redraw(left)
    window = ui.surface.get_rect()
    # In the top bar, where it hides no part of a screen. A long one spreads over the tabs.
    text, units = ui.notice.text, round(window.width / theme.look.scale)
    rect = _bubble(text, units - TABS_WIDTH, 14)
    if rect.height > px(BAR_HEIGHT + 10):
        rect = _bubble(text, units - 40, 14)
    rect.topright = window.right - px(6), max(px(BAR_HEIGHT) - rect.height, 0) // 2
    _draw_bubble(ui, rect, text, 14, theme.BAD if ui.notice.error else theme.ACCENT)


def draw_tip(ui: Ui) -> None:
    if region := ui.resting_tip():
        window = inset(ui.surface.get_rect(), 4)
        rect = _bubble(region.tip, 340, theme.SMALL)
        near = region.rect if region.rect.height < px(80) else Rect(ui.mouse, (0, px(20)))
        rect.midtop = (ui.mouse[0], near.bottom + px(6))
        if rect.bottom > window.bottom:
            rect.bottom = near.top - px(6)
        _draw_bubble(ui, rect.clamp(window), region.tip, theme.SMALL, theme.FAINT)


def _bubble(text: str, widest: int, size: int) -> Rect:
    lines = wrap(text, px(widest), size)[:8]
    width = max((text_width(line, size) for line in lines), default=0)
    return Rect(0, 0, width + 2 * px(12) + 2, len(lines) * line_height(size) + 2 * px(8))


def _draw_bubble(ui: Ui, rect: Rect, text: str, size: int, edge: Colour) -> None:
    draw_box(ui.surface, rect, theme.WELL, border=edge)
    draw_paragraph(ui.surface, text, inset(rect, 12, 8), size=size)


class ShortcutsDialog(Dialog):
    title = "Keyboard shortcuts"

    def __init__(self, shortcuts: Sequence[tuple[str, str]]) -> None:
        self._shortcuts = [*shortcuts, *EVERYWHERE]
        self._lines = (len(self._shortcuts) + 1) // 2
        self.size = (900, 130 + 28 * self._lines)

    def draw(self, ui: Ui, rect: Rect) -> None:
        cells = [cell for half in grid(rect, 2, gap=20) for cell in grid(half, 1, self._lines, 0)]
        for (keys, meaning), cell in zip(self._shortcuts, cells, strict=False):
            left, right = columns(cell, 130, 1.0)
            draw_text(ui.surface, keys, left, colour=theme.ACCENT)
            draw_text(ui.surface, meaning, right)
