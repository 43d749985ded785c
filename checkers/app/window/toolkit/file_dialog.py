"""A dialog that chooses a file to open or to save. It can change nothing on disk by itself."""

import os
from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from checkers.app.text import describe
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Confirm, Dialog
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Cell, Table, step_selection
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button
from checkers.files import data_dir, user_path


class FileDialog(Dialog):
    """With `save_as`, a suggested name, it saves, and asks before it replaces a file."""

    size = (680, 560)

    def __init__(
        self,
        title: str,
        suffix: str,
        on_choose: Callable[[Path], object],
        *,
        folder: Path | None = None,
        save_as: str = "",
        replaces: bool = True,
    ) -> None:
        self.title, self.suffix = title, suffix
        self.accept_label = "Save" if save_as else "Open"
        self._on_choose = on_choose
        self._saving, self._replaces = bool(save_as), replaces
        self.field = self._name = TextField(save_as, placeholder="A file's name, or a whole path")
        self._table = Table()
        self._enter(folder or Path.cwd())

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect)
        where, up, home, own = columns(stack.take(), 1.0, 56, 72, 92)
        shown = Path("…", *self.folder.parts[-3:]) if len(self.folder.parts) > 4 else self.folder
        draw_text(ui.surface, str(shown), where, colour=theme.MUTED)
        ui.tip(where, str(self.folder))
        self._name.draw(ui, stack.take_bottom())
        button(ui, up, "Up", lambda: self._enter(self.folder.parent))
        button(ui, home, "Home", lambda: self._enter(Path.home()))
        button(ui, own, "My files", lambda: self._enter(data_dir()), tip=str(data_dir()))
        draw_box(ui.surface, stack.rest, theme.WELL)
        self._table.draw(
            ui,
            inset(stack.rest, 5),
            self._lines,
            selected=self._selected,
            on_click=lambda index: self._click(ui, index),
            empty=f"No {self.suffix} files here",
        )

    def on_key(self, ui: Ui, key: str) -> None:
        index = step_selection(self._selected, key, len(self._entries))
        if index is not None and index != self._selected:
            self._select(index)
        super().on_key(ui, key)

    def submit(self, ui: Ui) -> None:
        try:
            path = self.folder / user_path(self._name.text.strip().strip('"'))
            if path.is_dir():
                self._name.text = ""
                self._enter(path)
                return
            if self._saving and path.suffix.lower() != self.suffix:
                path = path.with_name(path.name + self.suffix)
            if not self._saving:
                path.stat()
            taken = self._saving and self._replaces and path.exists()
        except (OSError, ValueError) as error:
            self.error = describe(error)
            return
        self._path = path
        if taken:
            question = f"{path.name} already exists. Replace it?"
            ui.open(
                Confirm("Replace the file?", question, "Replace", lambda: Dialog.submit(self, ui))
            )
        else:
            super().submit(ui)

    def accept(self, ui: Ui) -> None:
        self._on_choose(self._path)

    def _enter(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.error = ""
        self._selected: int | None = None
        self._table.scroller.top = 0
        try:
            with os.scandir(self.folder) as found:
                entries = [(each.name, each.is_dir()) for each in found if each.name[0] != "."]
        except OSError as error:
            entries, self.error = [], describe(error)
        self._entries = sorted(
            (entry for entry in entries if entry[1] or entry[0].lower().endswith(self.suffix)),
            key=lambda entry: (not entry[1], entry[0].casefold()),
        )
        self._lines: list[list[Cell]] = [
            [(name + os.sep, theme.ACCENT) if is_folder else name]
            for name, is_folder in self._entries
        ]

    def _select(self, index: int) -> None:
        self._selected = index
        self._name.text = self._entries[index][0]

    def _click(self, ui: Ui, index: int) -> None:
        name, is_folder = self._entries[index]
        if is_folder:
            self._enter(self.folder / name)
        elif index == self._selected:
            self.submit(ui)
        else:
            self._select(index)
