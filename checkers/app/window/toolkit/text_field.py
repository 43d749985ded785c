"""A line of text to edit: pygame_gui's, in the window's theme."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Event, Rect
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryLine

from checkers.app.text import printable
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.keys import key_name
from checkers.app.window.toolkit.layout import inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Region, Ui

LONGEST_TEXT = 1000
BLINK_SECONDS = 0.2


class TextField:
    """`text` may be read and set at any time. `on_submit` is called on Enter.

    Typing replaces the text that the field had when it got the focus, unless it `appends`.
    """

    def __init__(
        self,
        text: str = "",
        *,
        placeholder: str = "",
        label: str = "",
        on_change: Callable[[str], object] | None = None,
        on_submit: Callable[[str], object] | None = None,
        appends: bool = False,
    ) -> None:
        self._appends = appends
        self.text = text
        self.placeholder = placeholder
        self._label = label or placeholder or "text"
        self._on_change = on_change
        self._on_submit = on_submit
        self._entry: UITextEntryLine | None = None  # exists only while the field has the focus

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.region(Region(rect, self._label, on_key=self._submit, on_event=self._edit, owner=self))
        focused = ui.focus is self
        draw_box(ui.surface, rect, theme.WELL, border=theme.ACCENT if focused else theme.BORDER)
        self._room = inset(rect, 8, 3)
        if focused:
            entry = self._live_entry()
            _manager(theme.px(theme.BODY)).mouse_position = ui.mouse  # where a drag selects to
            entry.update(BLINK_SECONDS / 2)
            if entry.image:
                ui.surface.blit(entry.image, entry.rect, special_flags=pygame.BLEND_PREMULTIPLIED)
            ui.redraw(BLINK_SECONDS)
        else:
            self._entry = None
        if not self.text:
            draw_text(ui.surface, self.placeholder, inset(self._room, 3, 0), colour=theme.FAINT)
        elif not focused:
            draw_text(ui.surface, self.text, self._room)

    def _live_entry(self) -> UITextEntryLine:
        if self._entry is None or self._entry.rect != self._room:
            manager = _manager(theme.px(theme.BODY))
            manager.clear_and_reset()
            manager.set_window_resolution(self._room.bottomright)
            self._entry = UITextEntryLine(self._room, manager)
            self._entry.set_text_length_limit(max(LONGEST_TEXT, len(self.text)))
            self._entry.focus()
        if self._entry.get_text() != (shown := printable(self.text)):
            self._entry.set_text(shown)
            self._entry.select_range = [len(shown) * self._appends, len(shown)]
        return self._entry

    def _edit(self, event: Event) -> None:
        entry = self._live_entry()
        if event.type == pygame.KEYDOWN:  # Ctrl+V is Ctrl+V in any alphabet
            letter = key_name(event).removeprefix("ctrl+")
            event.key = ord(letter) if len(letter) == 1 else event.key
        try:
            entry.process_event(event)
        except pygame.error as error:
            raise ValueError(f"That text cannot be copied or pasted: {error}") from error
        if entry.get_text() != printable(self.text):
            self.text = entry.get_text()
            if self._on_change:
                self._on_change(self.text)

    def _submit(self, key: str) -> bool:
        if key != "return" or not self._on_submit:
            return False
        self._on_submit(self.text)
        return True


def forget_manager() -> None:
    """Its fonts must not outlive `pygame.quit`."""
    _manager.cache_clear()


@lru_cache(maxsize=1)
def _manager(font_pixels: int) -> UIManager:
    colours = {
        "dark_bg": theme.WELL,
        "normal_text": theme.TEXT,
        "selected_text": theme.TEXT,
        "selected_bg": theme.SELECTED,
        "text_cursor": theme.ACCENT,
    }
    style = {
        "colours": {name: pygame.Color(colour).hex for name, colour in colours.items()},
        "font": {"name": "noto_sans", "size": str(font_pixels)},
        "misc": {"border_width": "0", "shadow_width": "0", "padding": "0,0"},
    }
    return UIManager(theme.LEAST_WINDOW, {"text_entry_line": style}, False)
