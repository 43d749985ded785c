"""What a frame is drawn with. It notes where the controls are, and passes input to them."""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol

import pygame
from pygame import Event, Rect, Surface

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.keys import key_name

Pixel = tuple[int, int]
Action = Callable[[], object]
PointerAction = Callable[[Pixel], object]

TIP_DELAY = 0.5


@dataclass
class Region:
    """A part of the window that answers input until the next frame. Later ones lie on top."""

    rect: Rect
    label: str = ""  # with a label, Tab reaches it and tests can find it
    tip: str = ""
    on_click: Action | None = None  # also Enter or Space, when Tab has reached it
    on_press: PointerAction | None = None
    on_drag: PointerAction | None = None
    on_release: PointerAction | None = None
    on_right_click: PointerAction | None = None
    on_right_drag: Callable[[Pixel, Pixel], object] | None = None  # from where to where, at its end
    on_wheel: Callable[[int], object] | None = None  # notches upwards
    on_key: Callable[[str], bool] | None = None  # while it has the focus; True if it used the key
    on_event: Callable[[Event], object] | None = None  # raw presses and typing, for a text field
    passes_on: tuple[str, ...] = ()  # the keys that `on_event` leaves to the dialog
    owner: Hashable = None  # keeps the focus on a control that moves

    @property
    def identity(self) -> Hashable:
        return self.owner or tuple(self.rect)


class Overlay(Protocol):
    """A dialog or a menu. The top one takes all input."""

    def show(self, ui: Ui) -> None: ...

    def on_key(self, ui: Ui, key: str) -> None: ...

    def closed(self) -> None:
        """For one that has work to stop."""
        return


@dataclass
class Toast:
    text: str
    error: bool
    until: float


class Ui:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.mouse: Pixel = (-1, -1)
        self.regions: list[Region] = []
        self.overlays: list[Overlay] = []
        self.notice: Toast | None = None
        self.focus: Hashable = None
        self.right_press: Pixel | None = None  # while that button is down
        self._pointer: Pixel = (-1, -1)
        self._still_since = 0.0
        self._held: Region | None = None
        self._due = 0.0
        self._shortcut = ""

    def redraw(self, after: float = 0.0) -> None:
        """Ask for a frame within so many seconds. An animation asks while it is being drawn."""
        self._due = min(self._due, time.monotonic() + after)

    @property
    def stale(self) -> bool:
        return time.monotonic() >= self._due

    def toast(self, text: str, error: bool = False) -> None:
        """Show a short message for as long as it takes to read."""
        seconds = min(15.0, (5 if error else 2) + len(text) / 20)
        self.notice = Toast(text, error, time.monotonic() + seconds)
        self.redraw()

    def open(self, overlay: Overlay) -> None:
        self.overlays.append(overlay)
        self.focus = self._held = None
        self.redraw()

    def close(self, overlay: Overlay) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
            overlay.closed()
            self.focus = None
        self.redraw()

    def region(self, region: Region) -> bool:
        """Declare a control. Returns whether the mouse is on it."""
        self.regions.append(region)
        return self.hovered(region.rect)

    def hovered(self, rect: Rect) -> bool:
        return rect.collidepoint(self.mouse)

    def tip(self, rect: Rect, text: str) -> None:
        """Explain a part of the window when the mouse rests on it."""
        self.regions.append(Region(rect, tip=text))

    def begin_frame(self, surface: Surface) -> None:
        self.surface = surface
        self._due = math.inf
        self.begin_layer(on_top=not self.overlays)

    def begin_layer(self, on_top: bool) -> None:
        """Put what has been drawn so far out of reach."""
        self.regions = []
        self.mouse = self._pointer if on_top else (-1, -1)

    def focused(self) -> Region | None:
        return next((each for each in self._stops() if each.identity == self.focus), None)

    def is_typing(self, event: Event) -> bool:
        """Whether the event only adds a character to the text field that has the focus."""
        typed = getattr(event, "text", "") or getattr(event, "unicode", "")
        focused = self.focused()
        return bool(typed and typed.isprintable() and focused and focused.on_event)

    def resting_tip(self) -> Region | None:
        """The region whose tip should show now."""
        region = self._under_pointer(lambda each: each.tip)
        wait = self._still_since + TIP_DELAY - time.monotonic()
        if region and 0 < wait < math.inf:
            self.redraw(wait)
        return region if wait <= 0 else None

    def lose_pointer(self) -> None:
        if not self._held:
            self._pointer = (-1, -1)
            self.redraw()

    def handle_mouse(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            region = self._under_pointer(lambda each: each.on_wheel)
            if region and region.on_wheel and event.y:
                region.on_wheel(event.y)
            return
        self._pointer = event.pos
        self._still_since = time.monotonic() if event.type == pygame.MOUSEMOTION else math.inf
        if event.type == pygame.MOUSEMOTION:
            if self._held and self._held.on_drag:
                self._held.on_drag(event.pos)
        elif event.button == pygame.BUTTON_LEFT:
            (self._press if event.type == pygame.MOUSEBUTTONDOWN else self._release)(event)
        elif event.button == pygame.BUTTON_RIGHT and event.type == pygame.MOUSEBUTTONDOWN:
            self.right_press = event.pos
            region = self._under_pointer(lambda each: each.on_right_click)
            if region and region.on_right_click:
                region.on_right_click(event.pos)
        elif event.button == pygame.BUTTON_RIGHT:
            start, self.right_press = self.right_press, None
            region = self._under_pointer(lambda each: each.on_right_drag)
            if start and region and region.on_right_drag:
                region.on_right_drag(start, event.pos)

    def handle_key(self, event: Event) -> str | None:
        """Offer a key or typed text to the controls. Returns the key's name if none used it."""
        focused = self.focused()
        if event.type == pygame.KEYDOWN:
            self._shortcut = "" if focused and focused.on_event else event.unicode
        elif event.text == self._shortcut:  # or the L that opens a list would be typed into it
            return None
        key = key_name(event) if event.type == pygame.KEYDOWN else None
        if key in ("tab", "shift+tab"):
            self._move_focus(1 if key == "tab" else -1)
        elif focused and key and focused.on_key and focused.on_key(key):
            pass
        elif focused and focused.on_event and key not in focused.passes_on:
            focused.on_event(event)
        elif focused and focused.on_click and key in ("return", "space"):
            focused.on_click()
        elif self.overlays and key:
            self.overlays[-1].on_key(self, key)
        elif focused and key == "escape":
            self.focus = None
        else:
            return key
        return None

    def draw_focus_ring(self) -> None:
        if (region := self.focused()) and not region.on_event:
            ring = region.rect.inflate(theme.px(4), theme.px(4))
            pygame.draw.rect(
                self.surface, theme.TEXT, ring, theme.px(2), theme.px(theme.RADIUS + 2)
            )

    def _press(self, event: Event) -> None:
        self._held = region = self._under_pointer(
            lambda each: each.on_click or each.on_press or each.on_event
        )
        self.focus = region.identity if region and region.on_event else None
        if region and region.on_event:
            region.on_event(event)
        if region and region.on_press:
            region.on_press(event.pos)

    def _release(self, event: Event) -> None:
        held, self._held = self._held, None
        if held and held.on_event:
            held.on_event(event)
        if held and held.on_release:
            held.on_release(event.pos)
        # The control may have grown or gone since the press, so ask the latest frame.
        region = self._under_pointer(lambda each: each.on_click)
        is_same = held and held.on_click and region and region.rect.topleft == held.rect.topleft
        if is_same and region and region.on_click:
            region.on_click()

    def _under_pointer(self, wanted: Callable[[Region], object]) -> Region | None:
        below = (each for each in reversed(self.regions) if each.rect.collidepoint(self._pointer))
        return next(filter(wanted, below), None)

    def _stops(self) -> list[Region]:
        return [region for region in self.regions if region.label]

    def _move_focus(self, step: int) -> None:
        if stops := [region.identity for region in self._stops()]:
            start = stops.index(self.focus) if self.focus in stops else min(0, -step)
            self.focus = stops[(start + step) % len(stops)]
