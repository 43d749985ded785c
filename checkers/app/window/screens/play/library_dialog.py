"""The list of a file's games, to search and choose from."""

from collections.abc import Callable

from pygame import Rect

from checkers.app.play.library import Library
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Cell, Column, LazyRows, Table, step_selection
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.ui import Ui
from checkers.pieces import SIDES, side_name

RESULTS = {"1/2-1/2": "½-½", "*": ""}


class LibraryDialog(Dialog):
    size = (950, 690)
    accept_label = "Open"

    def __init__(self, library: Library, on_open: Callable[[int], object]) -> None:
        self.title = library.name
        self._library, self._on_open = library, on_open
        self.field = self._search = TextField(
            placeholder="Search names, events, dates or opening moves", on_change=self._filter
        )
        self._table = Table(
            Column("No.", 48, "right"),
            *(Column(side_name(side, theme.look.tournament)) for side in SIDES),
            Column("Event", 1.3),
            Column("Date", 84),
            Column("Moves", 44, "right"),
            Column("Result", 52, "right"),
            size=14,
        )
        self._bad = sum(bool(record.error) for record in library.records)
        self._selected: int | None = None
        self._filter("")

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect)
        field, count = columns(stack.take(), 1.0, 280)
        self._search.draw(ui, field)
        text = f"{len(self.found):,} of {len(self._library.records):,} games"
        text += f", {self._bad:,} with an error" * (self._bad > 0)
        draw_text(ui.surface, text, count, size=14, colour=theme.MUTED, align="right")
        ui.tip(count, 'Search for "error" to list the games that could not be read to their end.')
        self._draw_selected(ui, stack.take_bottom(20))
        draw_box(ui.surface, stack.rest, theme.WELL)
        self._table.draw(
            ui,
            inset(stack.rest, 5),
            LazyRows(len(self.found), self._line),
            selected=self._selected,
            on_click=lambda row: self._click(ui, row),
            empty="No game fits" if self._library.records else "No games yet",
        )

    def on_key(self, ui: Ui, key: str) -> None:
        self._selected = step_selection(self._selected, key, len(self.found))
        super().on_key(ui, key)

    def accept(self, ui: Ui) -> None:
        if self._selected is None:
            raise ValueError("There is no game to open.")
        self._on_open(self.found[self._selected])

    def _filter(self, query: str) -> None:
        self.found = self._library.search(query)
        self._selected = 0 if self.found else None
        self._table.scroller.top, self.error = 0, ""

    def _click(self, ui: Ui, row: int) -> None:
        if row == self._selected:
            self.submit(ui)
        self._selected = row

    def _draw_selected(self, ui: Ui, rect: Rect) -> None:
        if self._selected is not None:
            record = self._library.records[self.found[self._selected]]
            moves = "  ".join(map(str, record.game.moves[:30]))
            text = f"Game {record.number}: {record.error or moves or record.game.start_fen}"
            colour = theme.WARNING if record.error else theme.MUTED
            draw_text(ui.surface, text, rect, size=theme.SMALL, colour=colour)

    def _line(self, row: int) -> list[Cell]:
        record = self._library.records[self.found[row]]
        tags = [
            record.tags.get(name, "").strip("?. ") for name in ("Black", "White", "Event", "Date")
        ]
        return [
            (str(record.number), theme.MUTED),
            *tags,
            str((len(record.game.moves) + 1) // 2),
            ("error", theme.WARNING) if record.error else RESULTS.get(record.result, record.result),
        ]
