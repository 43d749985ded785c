"""The page on which a model values one position, and chooses a move in it."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from checkers.app.notation import FEATURE_SYMBOLS, signed
from checkers.app.phrases import counted
from checkers.app.weights.words import is_estimate, proof, why_chosen
from checkers.app.weights.workbench import Workbench
from checkers.app.window import theme
from checkers.app.window.board import draw_board, lit
from checkers.app.window.editor import EditorDialog
from checkers.app.window.layout import Stack, columns, grid, rows
from checkers.app.window.readouts import (
    draw_message,
    draw_note,
    sign_colour,
)
from checkers.app.window.screens.weights import edits
from checkers.app.window.screens.weights.dials import Dials
from checkers.app.window.screens.weights.parts import named
from checkers.app.window.screens.weights.terms import area_of, draw_features, draw_windows
from checkers.app.window.table import Cell, Column, Table, step_selection
from checkers.app.window.text_field import TextField
from checkers.app.window.theme import px
from checkers.app.window.ui import Action, Ui
from checkers.app.window.widgets import button, card
from checkers.fen import format_fen
from checkers.game import Game
from checkers.pieces import other
from learner.explanation import Option, Term

if TYPE_CHECKING:
    from checkers.app.window.frame import App

HOW_SIX = "A move leaves the board to {}, so its x and V̂ are {}'s, and its value is minus that V̂."
HOW_PATTERNS = "A move's value is minus V̂ of the board it leaves to {}, once captures are over."
ABOUT_WINDOWS = (
    "This model looks at the board through nine overlapping windows of 4 × 4 squares. It has "
    "learned an opinion of every arrangement of pieces in each, and how much that opinion counts "
    "depends on the rest of the board."
)


class PositionPage:
    def __init__(
        self, app: "App", bench: Workbench, dials: Dials, edit_card: edits.EditCard
    ) -> None:
        self._app, self._bench, self._dials, self._edit_card = app, bench, dials, edit_card
        self.bottom = bench.game.turn
        self._fen = TextField(placeholder="Paste a FEN, and press Enter", on_submit=self.load_fen)
        features = [Column(symbol, 22, "right") for symbol in FEATURE_SYMBOLS[1:]] * bench.is_six
        self._table = Table(
            Column("Move"),
            *features,
            Column("V̂ after", 62, "right"),
            Column("Value", 62, "right"),
            Column("", 4),
            Column("", 1.3),
            row_height=24,
            size=14,
        )

    def load_game(self, game: Game) -> None:
        self._bench.set_game(game)
        self.bottom = game.turn

    def load_fen(self, fen: str) -> None:
        self.load_game(Game(fen))
        self._app.ui.focus = None

    def draw(self, ui: Ui, rect: Rect) -> None:
        bench = self._bench
        left, right = columns(rect, 392 / 976, 576 / 976)
        board, below = rows(left, 1.0, edits.HEIGHT)
        terms, moves = rows(right, 304, 1.0)
        if bench.is_six:
            term = draw_features(ui, terms, bench, self._dials, self._truth())
            self._edit_card.draw(ui, below)
        else:
            term = draw_windows(ui, terms, bench, self.bottom, self._truth())
            draw_note(ui, card(ui, below, "How it sees a board"), ABOUT_WINDOWS)
        self._draw_board(ui, board, term, self._draw_moves(ui, moves))

    def on_key(self, key: str) -> None:
        bench = self._bench
        actions: dict[str, Action] = {
            "left": bench.back,
            "right": bench.play,
            "escape": partial(bench.select, None),
            "r": self._shuffle,
            "f": self._flip,
        }
        if key in ("up", "down") and bench.options:
            index = step_selection(self._selected_row(), key, len(bench.options))
            if index is not None and index != self._selected_row():
                bench.select(bench.options[index].move)
        elif key in actions:
            actions[key]()

    def _draw_board(self, ui: Ui, rect: Rect, term: Term | None, pointed: Option | None) -> None:
        bench, position = self._bench, self._bench.shown.position
        title = "The game is over" if bench.shown.outcome else f"{named(position.turn)} to move"
        note = (
            f"after {bench.selected.move}" if bench.selected else "The arrow is the model's choice"
        )
        stack = Stack(card(ui, rect, title, note if bench.options else ""), gap=6)
        if ui.focus is not self._fen:
            self._fen.text = format_fen(position)
        self._fen.draw(ui, stack.take_bottom(30))
        self._draw_buttons(ui, stack.take_bottom(30))
        tints = dict.fromkeys(bench.selected.move.path, lit(theme.ACCENT)) if bench.selected else {}
        tints |= dict.fromkeys(term.squares if term else (), lit())
        board = draw_board(
            ui.surface, stack.rest, position, bottom=self.bottom, numbers=True, tints=tints
        )
        if term and term.x is None:
            pygame.draw.rect(ui.surface, theme.WARNING, area_of(board, term.squares), px(3))
        elif term:
            for square in term.squares:
                board.ring(square)
        if bench.options and not bench.selected:
            if pointed and pointed is not bench.options[0]:
                board.arrow(pointed.move.path, theme.TEXT)
            board.arrow(bench.options[0].move.path)

    def _draw_buttons(self, ui: Ui, rect: Rect) -> None:
        bench = self._bench
        back, play, sources = columns(rect, 36, 36, 1.0, gap=4)
        can_go_back = bool(bench.selected or bench.game.moves)
        button(ui, back, "Back", bench.back, icon="previous", enabled=can_go_back, tip="Go back")
        tip = "Make the selected move, or else the model's choice"
        button(ui, play, "Move on", bench.play, icon="next", enabled=bool(bench.options), tip=tip)
        game, shuffle, set_up = grid(sources, 3, gap=4)
        tip = "The position on the Play screen"
        button(ui, game, "My game", lambda: self.load_game(self._app.current_game()), tip=tip)
        button(ui, shuffle, "Random", self._shuffle, tip="A position from a random game")
        button(ui, set_up, "Set up…", self._set_up, tip="Place the pieces yourself")

    def _draw_moves(self, ui: Ui, rect: Rect) -> Option | None:
        """Returns the move under the mouse."""
        bench, opponent = self._bench, named(other(self._bench.game.turn))
        title = f"{named(bench.game.turn)}'s {counted(len(bench.options), 'move')}, best first"
        if not bench.options:
            draw_message(ui, rect, why_chosen([]))
            return None
        stack = Stack(card(ui, rect, title, "Click one to see the board after it"), gap=4)
        draw_note(
            ui, stack.take(18), (HOW_SIX if bench.is_six else HOW_PATTERNS).format(*[opponent] * 2)
        )
        why = stack.take_bottom(56)
        row = self._table.draw(
            ui,
            stack.rest,
            [self._cells(option) for option in bench.options],
            selected=self._selected_row(),
            on_click=lambda index: bench.select(bench.options[index].move),
        )
        ui.surface.fill(theme.BORDER, (why.left, why.top - px(3), why.width, px(1)))
        reasons = why_chosen(bench.options, bench.selected, theme.look.tournament)
        draw_note(ui, why, reasons, theme.TEXT)
        ui.tip(why, reasons)
        return None if row is None else bench.options[row]

    def _cells(self, option: Option) -> list[Cell]:
        bench, best = self._bench, self._bench.options[0]
        features: list[Cell] = [
            (str(term.x), theme.MUTED if term.x == chosen.x else theme.HIGHLIGHT)
            for term, chosen in zip(option.after.terms[1:], best.after.terms[1:], strict=True)
            if term.x is not None
        ]
        remark: Cell = (proof(option), theme.MUTED)
        was_best = next(each for each in bench.original_options if each.move == option.move)
        if option.ties_with(best):
            remark = (proof(option) or ("chosen" if option is best else "as good"), theme.GOOD)
        elif was_best.ties_with(bench.original_options[0]):
            remark = ("best before edit", theme.HIGHLIGHT)
        elif not proof(option) and not is_estimate(option):
            remark = ("captures follow" if option.after.capture_pending else "tables", theme.MUTED)
        valued = bench.is_six or is_estimate(option)
        after = (signed(option.after.value) if valued else "", theme.MUTED)
        value = (signed(option.value), sign_colour(option.value))
        return [str(option.move), *features, after, value, "", remark]

    def _truth(self) -> str:
        value = self._bench.true_value
        return "" if value is None else f"The endgame tables know the true V: {signed(value, 0)}."

    def _selected_row(self) -> int | None:
        bench = self._bench
        return bench.options.index(bench.selected) if bench.selected else None

    def _shuffle(self) -> None:
        self._bench.shuffle()
        self.bottom = self._bench.game.turn

    def _flip(self) -> None:
        self.bottom = other(self.bottom)

    def _set_up(self) -> None:
        fen = format_fen(self._bench.shown.position)
        self._app.ui.open(EditorDialog(fen, self.load_fen, self.bottom))
