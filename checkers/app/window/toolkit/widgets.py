"""Controls with no state of their own: each shows the value given, and reports a new one."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from pygame import Rect

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, inset, rows
from checkers.app.window.toolkit.menu import Menu
from checkers.app.window.toolkit.shapes import draw_box, draw_disc, draw_icon
from checkers.app.window.toolkit.text import draw_text, text_width
from checkers.app.window.toolkit.theme import Colour, mix, px
from checkers.app.window.toolkit.ui import Action, Pixel, Region, Ui

SLIDER_KEY_STEPS = 20


def card(ui: Ui, rect: Rect, title: str = "", note: str = "") -> Rect:
    """A panel with an optional title and a quiet note beside it. Returns the room inside."""
    draw_box(ui.surface, rect, theme.CARD, radius=10)
    inside = Stack(inset(rect, theme.PADDING, 12), gap=6)
    if title:
        line = inside.take(22)
        used = draw_text(ui.surface, title, line, bold=True).width + px(12)
        beside = Rect(line.left + used, line.top, line.width - used, line.height)
        if note:
            draw_text(ui.surface, note, beside, size=theme.SMALL, colour=theme.MUTED, align="right")
    return inside.rest


def labelled(ui: Ui, rect: Rect, label: str, value: str = "", tip: str = "") -> Rect:
    """Write a caption, and a value at its right, above a control. Returns the room below."""
    line, below = rows(rect, 18, 1.0, gap=2)
    draw_text(ui.surface, label, line, size=theme.SMALL, colour=theme.MUTED)
    draw_text(ui.surface, value, line, size=theme.SMALL, align="right")
    ui.tip(line, tip)
    return below


def button(
    ui: Ui,
    rect: Rect,
    label: str,
    on_click: Action,
    *,
    primary: bool = False,
    enabled: bool = True,
    icon: str = "",
    tip: str = "",
) -> None:
    """`icon` is a name in `shapes.ICONS`. It stands alone where the label has no room."""
    fill, ink = (theme.ACCENT, theme.ON_ACCENT) if primary else (theme.RAISED, theme.TEXT)
    if not enabled:
        fill, ink = mix(theme.CARD, theme.RAISED, 0.4), theme.FAINT
        ui.tip(rect, tip)
    elif ui.region(Region(rect, label, tip, on_click)):
        fill = _lit(fill)
    draw_box(ui.surface, rect, fill)
    room = inset(rect, 4, 0)
    if icon:
        width = text_width(label, bold=primary) + px(22)
        if width > room.width:
            draw_icon(ui.surface, icon, rect.center, ink)
            return
        left = rect.centerx - width // 2
        draw_icon(ui.surface, icon, (left + px(7), rect.centery), ink)
        room = Rect(left + px(22), rect.top, width - px(22), rect.height)
    draw_text(ui.surface, label, room, colour=ink, bold=primary, align="center", whole=True)


def segmented[T](
    ui: Ui,
    rect: Rect,
    options: Mapping[T, str] | Iterable[T],
    chosen: T,
    on_choose: Callable[[T], object],
    *,
    tip: str = "",
) -> None:
    """A row of choices. `options` holds the values, or maps each to its label."""
    labels = _labels(options)
    draw_box(ui.surface, rect, theme.WELL, border=theme.GRID)
    ui.tip(rect, tip)
    widths = (float(text_width(label) + px(16)) for label in labels.values())
    cells = columns(inset(rect, 3), *widths, gap=0)
    for (value, label), cell in zip(labels.items(), cells, strict=True):
        hovered = ui.region(Region(cell, label, on_click=partial(on_choose, value)))
        if value == chosen:
            draw_box(ui.surface, cell, theme.SELECTED, radius=5)
        ink = theme.TEXT if hovered or value == chosen else theme.MUTED
        draw_text(ui.surface, label, cell, colour=ink, align="center")


def toggle(
    ui: Ui, rect: Rect, label: str, on: bool, on_change: Callable[[bool], object], *, tip: str = ""
) -> None:
    """A switch, with its label at its right."""
    hovered = ui.region(Region(rect, label, tip, partial(on_change, not on)))
    place, beside = columns(rect, 36, 1.0)
    track = place.move_to(height=2 * px(10)).move_to(centery=rect.centery)
    fill = theme.ACCENT if on else theme.BORDER
    draw_box(ui.surface, track, _lit(fill) if hovered else fill, radius=10)
    knob = (track.right - px(10) if on else track.left + px(10), track.centery)
    draw_disc(ui.surface, theme.ON_ACCENT if on else theme.TEXT, knob, px(7))
    draw_text(ui.surface, label, beside)


def dropdown[T](
    ui: Ui,
    rect: Rect,
    options: Mapping[T, str] | Iterable[T],
    chosen: T,
    on_choose: Callable[[T], object],
    *,
    tip: str = "",
) -> None:
    """A choice from a list that drops down. `options` is as for `segmented`."""
    labels = _labels(options)
    label = labels.get(chosen, str(chosen))

    def drop() -> None:
        items = [(text, partial(on_choose, value)) for value, text in labels.items()]
        ui.open(
            Menu(rect, items, selected=list(labels).index(chosen) if chosen in labels else None)
        )

    hovered = ui.region(Region(rect, label, tip, drop))
    draw_box(ui.surface, rect, theme.WELL, border=theme.FAINT if hovered else theme.BORDER)
    words, arrow = columns(inset(rect, 10, 0), 1.0, 12, gap=4)
    draw_text(ui.surface, label, words)
    draw_icon(ui.surface, "down", arrow.center, theme.MUTED, 12)


def slider(
    ui: Ui,
    rect: Rect,
    value: float,
    low: float,
    high: float,
    on_change: Callable[[float], object],
    *,
    step: float = 0,
    log: bool = False,
    label: str = "slider",
    tip: str = "",
) -> None:
    """A value between two limits, in multiples of `step` if given. `label` is not drawn."""
    track = inset(rect, 8, 0).move_to(height=px(4)).move_to(centery=rect.centery)
    value = min(max(value, low), high)
    share = math.log(value / low, high / low) if log else (value - low) / ((high - low) or 1)

    def value_at(place: float) -> float:
        return float(low * (high / low) ** place) if log else low + (high - low) * place

    def report(new: float) -> None:
        on_change(min(max(round(round(new / step) * step, 12) if step else new, low), high))

    def drag(pixel: Pixel) -> None:
        report(value_at(min(max((pixel[0] - track.left) / max(track.width, 1), 0), 1)))

    def nudge(key: str) -> bool:
        if way := {"left": -1, "right": 1}.get(key, 0):
            report(value + way * max(step, abs(value_at(share + way / SLIDER_KEY_STEPS) - value)))
        return bool(way)

    region = Region(rect, label, tip, on_press=drag, on_drag=drag, on_key=nudge)
    hovered = ui.region(region)
    progress_bar(ui, track, share)
    knob = (track.left + share * track.width, track.centery)
    draw_disc(ui.surface, theme.TEXT, knob, px(8 if hovered else 7))


def progress_bar(ui: Ui, rect: Rect, share: float, colour: Colour = theme.ACCENT) -> None:
    draw_box(ui.surface, rect, theme.BORDER)
    draw_box(ui.surface, rect.move_to(width=round(rect.width * min(max(share, 0), 1))), colour)


def _labels[T](options: Mapping[T, str] | Iterable[T]) -> Mapping[T, str]:
    return options if isinstance(options, Mapping) else {value: str(value) for value in options}


def _lit(colour: Colour) -> Colour:
    return mix(colour, theme.TEXT, 0.12)
