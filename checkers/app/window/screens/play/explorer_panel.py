"""What was played from the position that is shown, with what results, and in which games."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.library import open_game, result_text
from checkers.app.play.seats import player_name
from checkers.app.text import counted
from checkers.app.window.board import WHITE, side_colour
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, inset, rows
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Cell, Column, LazyRows, Scroller, Table
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Region, Ui
from checkers.app.window.toolkit.widgets import button
from checkers.explorer import Played
from checkers.moves import Move
from checkers.opening_names import opening_name
from checkers.pdn import Record
from checkers.pieces import SIDES

NOTHING_YET = "The explorer draws on your finished games. Add game files to it under Collections."
ABOUT_THE_BOOK = (
    "The program taught itself this book. Add game files under Collections to see people's moves."
)


class ExplorerPanel:
    def __init__(self, controller: PlayController, show_collections: Callable[[], object]) -> None:
        self._controller, self._show_collections = controller, show_collections
        self._moves = Scroller(row_height=24)
        layout = Column(width=1.5), Column(), Column(width=48, align="right")
        self._games = Table(*layout, row_height=24, size=theme.SMALL)
        self._asked: object = None
        self._pointed: Move | None = None

    def arrows(self) -> list[tuple[Move, Colour]]:
        return [(self._pointed, theme.HIGHLIGHT)] if self._pointed else []

    def draw(self, ui: Ui, rect: Rect) -> None:
        collections = self._controller.collections
        collections.refresh()
        self._look_up()
        stack, self._pointed = Stack(rect, gap=4), None
        name, files = columns(stack.take(26), 1.0, 104)
        total = sum(len(places) for places in self._places.values())
        title = ": ".join(filter(None, [self._name, counted(total, "game") * bool(total)]))
        draw_text(ui.surface, title or "Openings", name, bold=True, whole=True)
        button(ui, files, "Collections", self._show_collections)
        if news := collections.progress or " ".join(collections.problems.values()):
            colour = theme.MUTED if collections.progress else theme.WARNING
            draw_text(ui.surface, news, stack.take_bottom(18), size=theme.SMALL, colour=colour)
        if not (total or self._values):
            text = "No game reaches this position." if collections.indexes else NOTHING_YET
            draw_paragraph(ui.surface, text, stack.rest, size=14, colour=theme.MUTED)
            return
        headings = "Move", "Book" * bool(self._values), "Games" * bool(total)
        self._draw_row(ui, stack.take(16), *headings, theme.SMALL)
        heights = (24 * min(len(self._played), 5) + 4, 1.0) if total else (1.0, 40)
        moves, games = rows(stack.rest, *heights, gap=2)
        for index, place in self._moves.place(ui, moves, len(self._played)):
            self._draw_move(ui, place, self._played[index])
        if total:
            draw_box(ui.surface, games, theme.WELL)
            self._games.draw(ui, games, LazyRows(total, self._line), on_click=self._open)
        else:
            draw_paragraph(ui.surface, ABOUT_THE_BOOK, games, size=theme.SMALL, colour=theme.MUTED)

    def _look_up(self) -> None:
        """The moves that were played, and then the book's others."""
        game, book = self._controller.session.game, self._controller.players.book
        played, self._places = self._controller.collections.look_up(game.fen())
        if (asked := (game, played, book.model)) != self._asked:
            self._asked, self._name = asked, opening_name(game)
            self._values = dict(book.moves(game))
            unplayed = [move for move in self._values if move not in [each.move for each in played]]
            self._played = played + [Played(move, 0, 0, 0, 0) for move in unplayed]
            self._moves.top = self._games.scroller.top = 0

    def _game(self, row: int) -> tuple[Record, Path]:
        for path, places in self._places.items():
            if row < len(places):
                return self._controller.collections.record(path, int(places[row])), path
            row -= len(places)
        raise IndexError(row)

    def _line(self, row: int) -> Sequence[Cell]:
        record, path = self._game(row)
        names = " – ".join(filter(None, (player_name(record, side) for side in SIDES)))
        event = record.tags.get("Event", "").strip("? ")
        return [
            names or f"Game {record.number} of {path.name}",
            (event, theme.MUTED),
            result_text(record),
        ]

    def _open(self, row: int) -> None:
        self._controller.start(open_game(*self._game(row), self._controller.session.game))

    def _draw_row(self, ui: Ui, rect: Rect, move: str, value: str, games: str, size: float) -> Rect:
        """Returns the place that is left."""
        first, second, third, rest = columns(inset(rect, 8, 3), 70, 38, 52, 1.0)
        ink = theme.MUTED if size == theme.SMALL else theme.TEXT
        draw_text(ui.surface, move, first, size=size, colour=ink, whole=True)
        draw_text(ui.surface, value, second, size=size, colour=ink, align="right")
        draw_text(ui.surface, games, third, size=size, colour=theme.MUTED, align="right")
        return rest

    def _draw_move(self, ui: Ui, rect: Rect, played: Played) -> None:
        sides, results = self._controller.sides, played[2:]
        tip = f"{sides.black} won {played.black_won:,}, {sides.red} won {played.red_won:,}, "
        tip += f"and {played.drawn:,} were drawn"
        click = partial(self._controller.try_line, [played.move])
        if ui.region(Region(rect, tip=tip * bool(played.games), on_click=click)):
            draw_box(ui.surface, rect, theme.GRID, radius=5)
            self._pointed = played.move
        value = f"{self._values[played.move]:+z.0f}" if self._values else ""
        bar = self._draw_row(
            ui, rect, str(played.move), value, f"{played.games:,}" * bool(played.games), 14
        )
        if not any(results):
            return
        ui.surface.fill(theme.MUTED, bar.inflate(2, 2))
        colours = side_colour("black", sides), theme.FAINT, side_colour("red", sides)
        parts = columns(bar, *map(float, results), gap=0)
        for games, colour, part in zip(results, colours, parts, strict=True):
            ui.surface.fill(colour, part)
            if part.width > px(34):
                ink = theme.ON_ACCENT if colour == WHITE else theme.TEXT
                draw_text(
                    ui.surface,
                    f"{games / sum(results):.0%}",
                    part,
                    size=12,
                    colour=ink,
                    align="center",
                )
