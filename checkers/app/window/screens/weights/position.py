"""The page on which a model values one position, and chooses a move in it."""

from functools import partial

import pygame
from pygame import Rect

from checkers.app.text import counted, feature_text, signed, symbol
from checkers.app.weights.inspection import Inspection
from checkers.app.weights.words import is_estimate, proof, why_chosen
from checkers.app.window.board import draw_board, lit
from checkers.app.window.editor import EditorDialog
from checkers.app.window.screen import Frame
from checkers.app.window.screens.weights import edits
from checkers.app.window.screens.weights.parts import named
from checkers.app.window.screens.weights.terms import area_of, draw_features, draw_windows
from checkers.app.window.screens.weights.weight_sliders import WeightSliders
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, grid, rows
from checkers.app.window.toolkit.readouts import draw_message, draw_note, sign_colour
from checkers.app.window.toolkit.table import Cell, Column, Table, step_selection
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.app.window.toolkit.widgets import button, card
from checkers.fen import format_fen
from checkers.game import Game
from checkers.pieces import other
from learner.explanation import Option, Term

HOW_GREEDY = (
    "A move leaves the board to {}, so its x and V̂ are {}'s, and its value is minus that V̂."
)
HOW_SEARCHED = "A move's value is minus V̂ of the board it leaves to {}, once captures are over."
ABOUT_WINDOWS = (
    "This model looks at the board through nine overlapping windows of 4 × 4 squares. It has "
    "learned an opinion of every arrangement of pieces in each, and how much that opinion counts "
    "depends on the rest of the board."
)


class PositionPage:
    def __init__(
        self, app: Frame, inspection: Inspection, sliders: WeightSliders, edit_card: edits.EditCard
    ) -> None:
        self._app, self._inspection = app, inspection
        self._sliders, self._edit_card = sliders, edit_card
        self.bottom = inspection.game.turn
        self._fen = TextField(placeholder="Paste a FEN, and press Enter", on_submit=self.load_fen)
        self._table = Table(row_height=24, size=14)

    def load_game(self, game: Game) -> None:
        self._inspection.set_game(game)
        self.bottom = game.turn

    def load_fen(self, fen: str) -> None:
        self.load_game(Game(fen))
        self._app.ui.focus = None

    def draw(self, ui: Ui, rect: Rect) -> None:
        inspection = self._inspection
        left, right = columns(rect, 392 / 976, 576 / 976)
        board, below = rows(left, 1.0, edits.HEIGHT)
        terms, moves = rows(right, 304, 1.0)
        if not inspection.kind.windows:
            term = draw_features(ui, terms, inspection, self._sliders, self._truth())
            self._edit_card.draw(ui, below)
        else:
            term = draw_windows(ui, terms, inspection, self.bottom, self._truth())
            draw_note(ui, card(ui, below, "How it sees a board"), ABOUT_WINDOWS)
        self._draw_board(ui, board, term, self._draw_moves(ui, moves))

    def on_key(self, key: str) -> None:
        inspection = self._inspection
        actions: dict[str, Action] = {
            "left": inspection.back,
            "right": inspection.play,
            "escape": partial(inspection.select, None),
            "r": self._shuffle,
            "f": self._flip,
        }
        if key in ("up", "down") and inspection.options:
            index = step_selection(self._selected_row(), key, len(inspection.options))
            if index is not None and index != self._selected_row():
                inspection.select(inspection.options[index].move)
        elif key in actions:
            actions[key]()

    def _draw_board(self, ui: Ui, rect: Rect, term: Term | None, pointed: Option | None) -> None:
        inspection, seen = self._inspection, self._inspection.shown
        position, selected = seen.position, inspection.selected
        title = "The game is over" if seen.outcome else f"{named(position.turn)} to move"
        note = f"after {selected.move}" if selected else "The arrow is the model's choice"
        stack = Stack(card(ui, rect, title, note if inspection.options else ""), gap=6)
        if ui.focus is not self._fen:
            self._fen.text = format_fen(position)
        self._fen.draw(ui, stack.take_bottom(30))
        self._draw_buttons(ui, stack.take_bottom(30))
        tints = dict.fromkeys(selected.move.path if selected else (), lit(theme.ACCENT))
        tints |= dict.fromkeys(term.squares if term else (), lit())
        board = draw_board(
            ui.surface, stack.rest, position, bottom=self.bottom, numbers=True, tints=tints
        )
        if term and term.squares and term.x is None:
            pygame.draw.rect(ui.surface, theme.WARNING, area_of(board, term.squares), px(3))
        elif term:
            for square in term.squares:
                board.ring(square)
        if inspection.options and not selected:
            if pointed and pointed is not inspection.options[0]:
                board.arrow(pointed.move.path, theme.TEXT)
            board.arrow(inspection.options[0].move.path)

    def _draw_buttons(self, ui: Ui, rect: Rect) -> None:
        inspection = self._inspection
        back, play, sources = columns(rect, 36, 36, 1.0, gap=4)
        has_past = bool(inspection.selected or inspection.game.moves)
        button(ui, back, "Back", inspection.back, icon="previous", enabled=has_past, tip="Go back")
        tip, goes_on = "Make the selected move, or else the model's choice", any(inspection.options)
        button(ui, play, "Move on", inspection.play, icon="next", enabled=goes_on, tip=tip)
        game, shuffle, set_up = grid(sources, 3, gap=4)
        button(ui, game, "My game", self._load_my_game, tip="The position on the Play screen")
        button(ui, shuffle, "Random", self._shuffle, tip="A position from a random game")
        button(ui, set_up, "Set up…", self._set_up, tip="Place the pieces yourself")

    def _draw_moves(self, ui: Ui, rect: Rect) -> Option | None:
        """Returns the move under the mouse."""
        inspection, opponent = self._inspection, named(other(self._inspection.game.turn))
        moves = counted(len(inspection.options), "move")
        title = f"{named(inspection.game.turn)}'s {moves}, best first"
        if not inspection.options:
            draw_message(ui, rect, why_chosen([]))
            return None
        stack = Stack(card(ui, rect, title, "Click one to see the board after it"), gap=4)
        how = HOW_GREEDY if inspection.kind.values_captures else HOW_SEARCHED
        draw_note(ui, stack.take(18), how.format(opponent, opponent))
        why = stack.take_bottom(56)
        shown = inspection.telling_features()
        features = (Column(symbol("x", n), 22 if n < 10 else 30, "right") for n in shown)
        values = Column("V̂ after", 62, "right"), Column("Value", 62, "right")
        self._table.layout = Column("Move"), *features, *values, Column("", 4), Column("", 1.3)
        row = self._table.draw(
            ui,
            stack.rest,
            [self._cells(option, shown) for option in inspection.options],
            selected=self._selected_row(),
            on_click=lambda index: inspection.select(inspection.options[index].move),
        )
        ui.surface.fill(theme.BORDER, (why.left, why.top - px(3), why.width, px(1)))
        reasons = why_chosen(inspection.options, inspection.selected, theme.look.tournament)
        draw_note(ui, why, reasons, theme.TEXT)
        ui.tip(why, reasons)
        return None if row is None else inspection.options[row]

    def _cells(self, option: Option, shown: list[int]) -> list[Cell]:
        inspection, best = self._inspection, self._inspection.options[0]
        pairs = ((option.after.terms[n].x, best.after.terms[n].x) for n in shown)
        features = [(feature_text(x), theme.MUTED if x == y else theme.HIGHLIGHT) for x, y in pairs]
        remark: Cell = (proof(option), theme.MUTED)
        was_best = next(each for each in inspection.original_options if each.move == option.move)
        if option.ties_with(best):
            remark = (proof(option) or ("chosen" if option is best else "as good"), theme.GOOD)
        elif was_best.ties_with(inspection.original_options[0]):
            remark = ("best before edit", theme.HIGHLIGHT)
        elif not proof(option) and not is_estimate(option):
            remark = ("captures follow" if option.after.capture_pending else "tables", theme.MUTED)
        valued = inspection.kind.values_captures or is_estimate(option)
        after = (signed(option.after.value) if valued else "", theme.MUTED)
        value = (signed(option.value), sign_colour(option.value))
        return [str(option.move), *features, after, value, "", remark]

    def _truth(self) -> str:
        value = self._inspection.true_value
        return "" if value is None else f"The endgame tables know the true V: {signed(value, 0)}."

    def _selected_row(self) -> int | None:
        inspection = self._inspection
        return inspection.options.index(inspection.selected) if inspection.selected else None

    def _load_my_game(self) -> None:
        self.load_game(self._app.screen("play").game())

    def _shuffle(self) -> None:
        self._inspection.shuffle()
        self.bottom = self._inspection.game.turn

    def _flip(self) -> None:
        self.bottom = other(self.bottom)

    def _set_up(self) -> None:
        fen = format_fen(self._inspection.shown.position)
        self._app.ui.open(EditorDialog(fen, self.load_fen, self.bottom))
