"""Notes, signed numbers and signed bars, which look alike on all the learning screens."""

from pygame import Rect

from checkers.app.text import signed
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import inset, rows
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import card


def draw_message(ui: Ui, rect: Rect, text: str, colour: Colour = theme.MUTED) -> None:
    """A card with nothing on it but these words."""
    middle = inset(rows(card(ui, rect), 0.9, 1.0)[1], 60, 0)
    draw_paragraph(ui.surface, text, middle, colour=colour, align="center")


def draw_note(ui: Ui, rect: Rect, text: str, colour: Colour = theme.MUTED) -> int:
    return draw_paragraph(ui.surface, text, rect, size=theme.SMALL, colour=colour)


def draw_amount(ui: Ui, rect: Rect, value: float, bold: bool = False) -> None:
    colour = sign_colour(value)
    draw_text(ui.surface, signed(value), rect, colour=colour, bold=bold, align="right")


def draw_bar(ui: Ui, rect: Rect, value: float, reach: float, colour: Colour | None = None) -> None:
    """A bar from the middle: to the right for a gain, and to the left for a loss."""
    draw_box(ui.surface, rect, theme.GRID, radius=3)
    left, right = sorted((rect.centerx, bar_end(rect, value, reach)))
    ui.surface.fill(colour or sign_colour(value), (left, rect.top, right - left, rect.height))
    ui.surface.fill(theme.FAINT, (rect.centerx, rect.top - px(2), px(1), rect.height + 2 * px(2)))


def bar_end(rect: Rect, value: float, reach: float) -> int:
    return rect.centerx + round(rect.width / 2 * value / reach)


def sign_colour(value: float, decimals: int = 2) -> Colour:
    """A value that rounds to zero has no sign."""
    if round(value, decimals) == 0:
        return theme.MUTED
    return theme.POSITIVE if value > 0 else theme.NEGATIVE
