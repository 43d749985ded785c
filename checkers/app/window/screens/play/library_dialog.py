"""The list of a file's games, to search and choose from."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.library import Library, result_text
from checkers.app.play.seats import player_name, sides_of
from checkers.app.play.wording import refusal
from checkers.app.text import counted
from checkers.app.window.board import draw_board
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Cell, Column, LazyRows, Table, step_selection
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button
from checkers.game import Game
from checkers.pdn import Record
from checkers.pieces import SIDES, usual_sides

BOARD = 192


class LibraryDialog(Dialog):
    size = (960, 690)
    accept_label = "Open"

    def __init__(
        self,
        library: Library,
        controller: PlayController,
        on_open: Callable[[int, Game | None], object],
        is_own: bool,
    ) -> None:
        self.title = library.name
        self._library, self._controller = library, controller
        self._on_open, self._is_own = on_open, is_own
        self.field = self._search = TextField(
            placeholder="Search names, events, dates, moves or a FEN", on_change=self._filter
        )
        tournament = controller.settings.tournament
        self._sides = (
            sides_of(library.record(0), tournament) if library.terms else usual_sides(tournament)
        )
        self._table = Table(
            Column("No.", 44, "right"),
            *map(Column, self._sides),
            Column("Event", 1.2),
            Column("Date", 76),
            Column("Result", 46, "right"),
            size=14,
        )
        self._selected: int | None = None
        self._filter("")

    def draw(self, ui: Ui, rect: Rect) -> None:
        library = self._library
        stack, side = map(Stack, columns(rect, 1.0, BOARD, gap=12))
        field, count = columns(stack.take(), 1.0, 270)
        self._search.draw(ui, field)
        text = f"{len(self.found):,} of {len(library.terms):,} games"
        text += f", {library.bad:,} with an error" * (library.bad > 0)
        text = text if library.unsettled is None else f"{len(self.found):,} so far. Reading on…"
        draw_text(ui.surface, text, count, size=14, colour=theme.MUTED, align="right")
        ui.tip(count, 'Search for "error" to list the games that could not be read to their end.')
        draw_box(ui.surface, stack.rest, theme.WELL)
        pointed = self._table.draw(
            ui,
            inset(stack.rest, 5),
            LazyRows(len(self.found), self._line),
            selected=self._selected,
            on_click=lambda row: self._click(ui, row),
            empty=self._why_none if library.terms else "No games yet",
        )
        tip = "Find the games that reach the position on the board"
        button(ui, side.take(), "The board's position", self._search_position, tip=tip)
        if library.path and not self._is_own:
            collections = self._controller.collections
            add, is_new = (
                partial(collections.add, library.path),
                library.path not in collections.added,
            )
            label = "Add to the explorer" if is_new else "In the explorer"
            button(ui, side.take_bottom(), label, add, enabled=is_new)
        if (row := self._selected if pointed is None else pointed) is not None:
            self._draw_game(
                ui, side, library.record(self.found[row]), library.is_problem(self.found[row])
            )

    def complete(self, whole: Library) -> None:
        """The rest of the file has been read. The user keeps their place."""
        chosen = None if self._selected is None else self.found[self._selected]
        top = self._table.scroller.top
        self._library.complete(whole)
        self._filter(self._search.text)
        if chosen in self.found and not self._is_own:
            self._selected, self._table.scroller.top = self.found.index(chosen), top

    def on_key(self, ui: Ui, key: str) -> None:
        self.step(key)
        super().on_key(ui, key)

    def step(self, key: str) -> bool:
        before, self._selected = (
            self._selected,
            step_selection(self._selected, key, len(self.found)),
        )
        return self._selected != before

    def accept(self, ui: Ui) -> None:
        if self._selected is None:
            raise ValueError("There is no game to open.")
        self._on_open(self.found[self._selected], self._position)

    def _search_position(self) -> None:
        self._search.text = self._controller.session.game.fen()
        self._filter(self._search.text)

    def _filter(self, query: str) -> None:
        self._why_none = "No game fits"
        try:
            found, self._position = self._library.search(query)
        except ValueError as error:
            found, self._why_none = [], refusal(error, self._sides)
        self.found = found[::-1] if self._is_own else found
        self._selected = 0 if self.found else None
        self._table.scroller.top, self.error = 0, ""

    def _click(self, ui: Ui, row: int) -> None:
        if row == self._selected:
            self.submit(ui)
        self._selected = row

    def _draw_game(self, ui: Ui, stack: Stack, record: Record, is_problem: bool) -> None:
        """A problem shows its start and hides its moves. A game shows its end."""
        node, sides = (
            record.root if is_problem else record.end,
            sides_of(record, self._controller.settings.tournament),
        )
        draw_board(ui.surface, stack.take(BOARD), node.position(), bottom="red", sides=sides)
        moves = record.game.moves
        title = (
            f"{sides.of(node.turn)} to move"
            if is_problem
            else f"After {counted((len(moves) + 1) // 2, 'move')}"
        )
        draw_text(ui.surface, title, stack.take(18), size=theme.SMALL)
        text = record.error or "  ".join(map(str, moves[:40] * (not is_problem)))
        colour = theme.WARNING if record.error else theme.MUTED
        draw_paragraph(ui.surface, text, stack.rest, size=theme.SMALL, colour=colour)

    def _line(self, row: int) -> list[Cell]:
        record = self._library.record(self.found[row])
        result: Cell = ("error", theme.WARNING) if record.error else result_text(record)
        if "FEN" in record.tags and record.game.start_fen in self._controller.progress.solved:
            result = "solved", theme.GOOD
        return [
            (str(record.number), theme.MUTED),
            *(player_name(record, side) for side in SIDES),
            *(record.tags.get(name, "").strip("?. ") for name in ("Event", "Date")),
            result,
        ]
