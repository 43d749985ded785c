"""A row of moves, any of which can be clicked."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import draw_text, text_width
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Region, Ui
from checkers.moves import Move

SIZE = 14


def draw_line_of_play(
    ui: Ui, rect: Rect, moves: Sequence[Move], on_click: Callable[[int], object]
) -> None:
    """As many as fit. `on_click` is told how many lead up to the one that was clicked."""
    left = rect.left
    for count, move in enumerate(moves, 1):
        width = min(text_width(str(move), SIZE) + px(9), rect.width)
        if left + width > rect.right:
            return
        cell, left = Rect(left, rect.top, width, rect.height), left + width
        if ui.region(Region(cell, on_click=partial(on_click, count))):
            draw_box(ui.surface, cell, theme.SELECTED, radius=5)
        colour = theme.TEXT if count == 1 else theme.MUTED
        draw_text(ui.surface, str(move), cell, size=SIZE, colour=colour, align="center")
