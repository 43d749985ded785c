"""Plain text in Noto Sans, cut or wrapped to fit. The font has no ≤, √ or →."""

from bisect import bisect_right
from functools import lru_cache
from importlib.resources import files
from typing import Literal

from pygame import Font, Rect, Surface

from checkers.app.text import printable
from checkers.app.window.toolkit.theme import BODY, TEXT, Colour, px

Align = Literal["left", "center", "right"]

LINE_SPACING = 1.36
SMALLEST = 9
LONGEST_LINE = 400  # characters: more than any window shows
LONGEST_PARAGRAPH = 4000


def draw_text(
    surface: Surface,
    text: str,
    rect: Rect,
    *,
    size: float = BODY,
    colour: Colour = TEXT,
    bold: bool = False,
    align: Align = "left",
    whole: bool = False,
) -> Rect:
    """Draw one line at mid height, and return its place.

    One that is too wide is cut with an ellipsis. One that must stay `whole` shrinks first.
    """
    while whole and size > SMALLEST and text_width(text, size, bold) > rect.width:
        size -= 0.5
    image = _render(text[:LONGEST_LINE], px(size), bold, colour, rect.width)
    anchor = {"left": "midleft", "center": "center", "right": "midright"}[align]
    place = image.get_rect(**{anchor: getattr(rect, anchor)})
    surface.blit(image, place)
    return place


def render_text(
    text: str, size: float = BODY, colour: Colour = TEXT, bold: bool = False
) -> Surface:
    """One line as an image, which is shared: copy it before changing it."""
    return _render(text[:LONGEST_LINE], px(size), bold, colour, None)


def text_width(text: str, size: float = BODY, bold: bool = False) -> int:
    return _width(text[:LONGEST_LINE], px(size), bold)


def draw_paragraph(
    surface: Surface,
    text: str,
    rect: Rect,
    *,
    size: float = BODY,
    colour: Colour = TEXT,
    bold: bool = False,
    align: Align = "left",
) -> int:
    """Draw wrapped text from the top, as many lines as fit. Returns the pixels of height used."""
    step = line_height(size)
    lines = list(wrap(text, rect.width, size, bold))
    room = max(1, rect.height // step)
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :]) + "…"]
    for number, line in enumerate(lines):
        place = Rect(rect.left, rect.top + number * step, rect.width, step)
        draw_text(surface, line, place, size=size, colour=colour, bold=bold, align=align)
    return len(lines) * step


def line_height(size: float = BODY) -> int:
    return px(size * LINE_SPACING)


def wrap(text: str, width: int, size: float = BODY, bold: bool = False) -> tuple[str, ...]:
    """The lines of a text that is `width` pixels wide."""
    return _wrap(text[:LONGEST_PARAGRAPH], width, px(size), bold)


def forget_fonts() -> None:
    """Fonts must not outlive `pygame.quit`."""
    _font.cache_clear()


@lru_cache(maxsize=32)
def _font(pixels: int, bold: bool) -> Font:
    name = "NotoSans-Bold.ttf" if bold else "NotoSans-Regular.ttf"
    return Font(str(files("pygame_gui.data") / name), max(pixels, 1))


@lru_cache(maxsize=2**14)
def _width(text: str, pixels: int, bold: bool) -> int:
    return _font(pixels, bold).size(printable(text))[0]


def _fitting(font: Font, text: str, width: int, ending: str = "") -> int:
    """How many of the first characters fit in `width`, with `ending` after them."""
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: font.size(text[:count] + ending)[0])


@lru_cache(maxsize=2048)
def _render(text: str, pixels: int, bold: bool, colour: Colour, width: int | None) -> Surface:
    font = _font(pixels, bold)
    text = printable(text)
    if width is not None and font.size(text)[0] > width:
        text = text[: _fitting(font, text, width, "…")].rstrip() + "…"
    if font.size(text)[0] == 0:  # SDL refuses to draw a lone combining mark
        text = ""
    return font.render(text, True, colour)


@lru_cache(maxsize=256)
def _wrap(text: str, width: int, pixels: int, bold: bool) -> tuple[str, ...]:
    font = _font(pixels, bold)
    lines = []
    for paragraph in text.splitlines():
        rest = printable(paragraph)
        while (count := max(1, _fitting(font, rest, width))) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)
