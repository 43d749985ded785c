"""Text to edit: pygame_gui's, in the window's theme."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Event, Rect
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryBox, UITextEntryLine

from checkers.app.text import printable
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.keys import key_name
from checkers.app.window.toolkit.layout import inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.ui import Region, Ui

LONGEST_TEXT = 1000
BLINK_SECONDS = 0.2

Entry = UITextEntryLine | UITextEntryBox


class TextField:
    """`text` may be read and set at any time. `on_submit` is called on Enter.

    Typing replaces the text that the field had when it got the focus.
    """

    passes_on: tuple[str, ...] = ("escape", "return", "up", "down")

    def __init__(
        self,
        text: str = "",
        *,
        placeholder: str = "",
        label: str = "",
        on_change: Callable[[str], object] | None = None,
        on_submit: Callable[[str], object] | None = None,
    ) -> None:
        self.text = text
        self.placeholder = placeholder
        self._label = label or placeholder or "text"
        self._on_change = on_change
        self._on_submit = on_submit
        self._entry: Entry | None = None  # exists only while the field has the focus

    def draw(self, ui: Ui, rect: Rect) -> None:
        region = Region(rect, self._label, on_key=self._submit, on_event=self._edit, owner=self)
        region.passes_on = self.passes_on
        ui.region(region)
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
            self._draw_resting(ui)

    def _draw_resting(self, ui: Ui) -> None:
        draw_text(ui.surface, self.text, self._room)

    def _shown(self) -> str:
        return printable(self.text)

    def _new_entry(self, manager: UIManager) -> Entry:
        entry = UITextEntryLine(self._room, manager)
        entry.set_text_length_limit(max(LONGEST_TEXT, len(self.text)))
        return entry

    def _fill(self, entry: Entry, text: str) -> None:
        entry.set_text(text)
        entry.select_range = [0, len(text)]

    def _live_entry(self) -> Entry:
        if self._entry is None or self._entry.rect != self._room:
            manager = _manager(theme.px(theme.BODY))
            manager.clear_and_reset()
            manager.set_window_resolution(self._room.bottomright)
            self._entry = self._new_entry(manager)
            self._entry.focus()  # type: ignore[no-untyped-call]
        if self._entry.get_text() != self._shown():
            self._fill(self._entry, self._shown())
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
        if entry.get_text() != self._shown():
            self.text = entry.get_text()
            if self._on_change:
                self._on_change(self.text)

    def _submit(self, key: str) -> bool:
        if key != "return" or not self._on_submit:
            return False
        self._on_submit(self.text)
        return True


class TextBox(TextField):
    """Several lines. Typing adds to them, and Shift+Enter starts a new one."""

    passes_on = ("escape", "return")

    def _draw_resting(self, ui: Ui) -> None:
        draw_paragraph(ui.surface, self.text, self._room)

    def _shown(self) -> str:
        return "\n".join(map(printable, self.text.split("\n")))

    def _new_entry(self, manager: UIManager) -> Entry:
        return UITextEntryBox(self._room, manager=manager)

    def _fill(self, entry: Entry, text: str) -> None:
        entry.set_text(text)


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
    return UIManager(theme.LEAST_WINDOW, {"text_entry_line": style, "text_box": style}, False)
