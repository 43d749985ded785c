"""A scrolling list or table. Only the rows in view are read, so it may be of any length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pygame import Rect

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import columns, inset, rows
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import Align, draw_text
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Pixel, Region, Ui

ROWS_A_NOTCH = 3
BAR_WIDTH = 12
KEY_STEPS = {"up": -1, "down": 1, "page up": -10, "page down": 10}

Cell = str | tuple[str, Colour]


@dataclass(frozen=True)
class Column:
    title: str = ""
    width: float = 1.0  # as for `layout.columns`
    align: Align = "left"
    whole: bool = False  # as for `draw_text`


class LazyRows(Sequence[Sequence[Cell]]):
    """Rows for a `Table` that are made only as they come into view."""

    def __init__(self, count: int, make: Callable[[int], Sequence[Cell]]) -> None:
        self._indices, self._make = range(count), make

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        return self._make(self._indices[index])


class Scroller:
    """Decides which rows of a long list are in view, and draws the scroll bar."""

    def __init__(self, row_height: int = 28) -> None:
        self.row_height = row_height
        self.top = 0
        self._followed: object = None

    def place(
        self, ui: Ui, rect: Rect, count: int, follow: int | None = None
    ) -> list[tuple[int, Rect]]:
        """Each row in view and its place. When `follow` changes, that row comes into view."""
        height = px(self.row_height)
        room = max(1, rect.height // height)
        if follow is not None and (follow, room) != self._followed:
            self.top = min(max(self.top, follow - room + 1), follow)
        self._followed = follow, room
        self.top = max(0, min(self.top, count - room))
        if count > room:
            ui.region(Region(rect, on_wheel=self._roll))
            rect, bar = columns(rect, 1.0, BAR_WIDTH, gap=0)
            self._draw_bar(ui, bar, count, room)
        shown = range(self.top, min(count, self.top + room))
        return [
            (index, Rect(rect.left, rect.top + line * height, rect.width, height))
            for line, index in enumerate(shown)
        ]

    def _roll(self, notches: int) -> None:
        self.top -= notches * ROWS_A_NOTCH

    def _draw_bar(self, ui: Ui, bar: Rect, count: int, room: int) -> None:
        length = max(px(24), bar.height * room // count)
        travel = max(1, bar.height - length)

        def drag(pixel: Pixel) -> None:
            self.top = round((pixel[1] - bar.top - length / 2) / travel * (count - room))

        hovered = ui.region(Region(bar, on_press=drag, on_drag=drag))
        top = bar.top + travel * self.top // (count - room)
        thumb = Rect(bar.right - px(6), top, px(6), length)
        draw_box(ui.surface, thumb, theme.MUTED if hovered else theme.BORDER)


class Table:
    """Rows of text under optional headings. With no columns given it is a plain list."""

    def __init__(self, *layout: Column, row_height: int = 28, size: int = theme.BODY) -> None:
        self.layout = layout or (Column(),)
        self.scroller = Scroller(row_height)
        self.size = size

    def draw(
        self,
        ui: Ui,
        rect: Rect,
        lines: Sequence[Sequence[Cell]],
        *,
        selected: int | None = None,
        on_click: Callable[[int], object] | None = None,
        empty: str = "",
    ) -> int | None:
        """A cell is a text, or a text and its colour. Returns the row under the mouse."""
        heading = None
        if any(column.title for column in self.layout):
            heading, rect = rows(rect, 24, 1.0, gap=0)
        places = self.scroller.place(ui, rect, len(lines), selected)
        if heading:
            heading.width = places[0][1].width if places else heading.width
            titles = [(column.title, theme.MUTED) for column in self.layout]
            self._draw_row(ui, heading, titles, theme.SMALL)
        if not lines:
            draw_text(ui.surface, empty, rect, colour=theme.MUTED, align="center")
        for index, place in places:
            hovered = on_click and ui.region(Region(place, on_click=partial(on_click, index)))
            if index == selected or hovered:
                fill = theme.SELECTED if index == selected else theme.GRID
                draw_box(ui.surface, place, fill, radius=5)
            self._draw_row(ui, place, lines[index], self.size)
        return next((index for index, place in places if ui.hovered(place)), None)

    def _draw_row(self, ui: Ui, rect: Rect, cells: Sequence[Cell], size: int) -> None:
        places = columns(inset(rect, 8, 0), *(column.width for column in self.layout))
        for cell, column, place in zip(cells, self.layout, places, strict=False):
            text, colour = (cell, theme.TEXT) if isinstance(cell, str) else cell
            align, whole = column.align, column.whole
            draw_text(ui.surface, text, place, size=size, colour=colour, align=align, whole=whole)


def step_selection(selected: int | None, key: str, count: int) -> int | None:
    """The row that an arrow or page key leads to. Other keys change nothing."""
    if key not in KEY_STEPS or not count:
        return selected
    return 0 if selected is None else min(max(selected + KEY_STEPS[key], 0), count - 1)
