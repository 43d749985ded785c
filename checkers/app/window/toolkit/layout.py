"""Cutting rectangles into rows and columns."""

from pygame import Rect

from checkers.app.window.toolkit.theme import CONTROL, GAP, px


def rows(rect: Rect, *heights: float, gap: int = GAP) -> list[Rect]:
    """Split from top to bottom. An int is a height in units; floats share what is left."""
    spans = _spans(rect.top, rect.height, heights, gap)
    return [Rect(rect.left, top, rect.width, height) for top, height in spans]


def columns(rect: Rect, *widths: float, gap: int = GAP) -> list[Rect]:
    """Split from left to right. An int is a width in units; floats share what is left."""
    spans = _spans(rect.left, rect.width, widths, gap)
    return [Rect(left, rect.top, width, rect.height) for left, width in spans]


def grid(rect: Rect, across: int, down: int = 1, gap: int = GAP) -> list[Rect]:
    """Equal cells, in reading order."""
    lines = rows(rect, *[1.0] * down, gap=gap)
    return [cell for line in lines for cell in columns(line, *[1.0] * across, gap=gap)]


def inset(rect: Rect, across: float, down: float | None = None) -> Rect:
    """The rectangle without a margin, given in units."""
    inner = rect.inflate(-2 * px(across), -2 * px(across if down is None else down))
    inner.size = max(inner.width, 0), max(inner.height, 0)
    return inner


def square(rect: Rect) -> Rect:
    """The largest square in the middle of a rectangle."""
    side = min(rect.size)
    return Rect(0, 0, side, side).move_to(center=rect.center)


class Stack:
    """Hands out the rows of a rectangle one at a time; `rest` is what is left."""

    def __init__(self, rect: Rect, gap: int = GAP) -> None:
        self.rest = rect.copy()
        self._gap = gap

    def take(self, height: float = CONTROL) -> Rect:
        row = self.rest.move_to(height=px(height))
        self.skip(row.height)
        return row

    def take_bottom(self, height: float = CONTROL) -> Rect:
        row = self.rest.move_to(height=px(height)).move_to(bottom=self.rest.bottom)
        self.rest.height = max(0, self.rest.height - row.height - px(self._gap))
        return row

    def skip(self, pixels: int) -> None:
        """Pass over what was drawn at the top of `rest`, such as a paragraph."""
        used = min(pixels + px(self._gap), self.rest.height)
        self.rest.top += used
        self.rest.height -= used


def _spans(start: int, length: int, sizes: tuple[float, ...], gap: int) -> list[tuple[int, int]]:
    fixed = sum(px(size) for size in sizes if isinstance(size, int))
    shares = sum(size for size in sizes if isinstance(size, float))
    spare = max(0, length - fixed - px(gap) * (len(sizes) - 1))
    spans = []
    edge = float(start)
    for size in sizes:
        end = edge + (px(size) if isinstance(size, int) else spare * size / shares)
        spans.append((round(edge), round(end) - round(edge)))
        edge = end + px(gap)
    return spans
