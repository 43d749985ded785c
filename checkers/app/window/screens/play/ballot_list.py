"""The ballots, to draw from or to search by number, moves or name."""

import random

from pygame import Rect

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Cell, Column, Table, step_selection
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button
from checkers.ballots import Ballot, ballots
from checkers.game import game_after
from checkers.opening_names import traditional_name


class BallotList:
    def __init__(self) -> None:
        self.field = TextField(placeholder="Number, moves or name", on_change=self._search)
        layout = Column(width=26, align="right"), Column(width=128), Column(whole=True)
        self._table = Table(*layout, row_height=24, size=theme.SMALL)
        self._names = {
            each: traditional_name(game_after(" ".join(each.moves))) for each in ballots()
        }
        self.chosen: Ballot
        self._draw_lots()

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect)
        field, lots = columns(stack.take(), 1.0, 120)
        self.field.draw(ui, field)
        button(ui, lots, "Draw another", self._draw_lots)
        draw_box(ui.surface, stack.rest, theme.WELL)
        self._table.draw(
            ui,
            inset(stack.rest, 4),
            [*map(self._line, self._found)],
            selected=self._found.index(self.chosen) if self._found else None,
            on_click=lambda row: setattr(self, "chosen", self._found[row]),
            empty="No ballot that is played fits",
        )

    def on_key(self, key: str) -> None:
        if self._found:
            row = step_selection(self._found.index(self.chosen), key, len(self._found))
            self.chosen = self._found[row or 0]

    def check(self) -> None:
        if not self._found:
            raise ValueError("No ballot fits what you typed.")

    def _line(self, ballot: Ballot) -> list[Cell]:
        return [str(ballot.number), "  ".join(ballot.moves), (self._names[ballot], theme.MUTED)]

    def _draw_lots(self) -> None:
        self.field.text, self._found = "", list(ballots())
        self.chosen = random.choice(self._found)

    def _search(self, text: str) -> None:
        text = " ".join(text.lower().replace("x", "-").replace(",", " ").split())
        numbered = [each for each in ballots() if str(each.number) == text]
        self._found = numbered + [
            each
            for each, name in self._names.items()
            if each not in numbered
            and (
                " ".join(each.moves).replace("x", "-").startswith(text)
                or text in name.lower().replace("x", "-")
            )
        ]
        self.chosen = self._found[0] if self._found else self.chosen
