"""The user's record against each level."""

from pygame import Rect

from checkers.app.play.standing import FORM_FACTOR, Standing
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack
from checkers.app.window.toolkit.table import Cell, Column, Table
from checkers.app.window.toolkit.text import draw_paragraph
from checkers.app.window.toolkit.ui import Ui
from learner.levels import LEVELS

NOTE = (
    "Unaided wins are those with no hint, take-back, analysis, explorer or set-up position.\n"
    "Recent form is an average of your scores: 100% for a win, 50% for a draw. "
    f"The newest game counts for {FORM_FACTOR:.0%} of it."
)


class StandingDialog(Dialog):
    title = "Your record against each level"
    size = (660, 250 + 28 * len(LEVELS))

    def __init__(self, standings: dict[int, Standing]) -> None:
        self._table = Table(
            Column("Level", 2.0),
            *(Column(word, align="right") for word in ("Won", "Drawn", "Lost", "Unaided")),
            Column("Recent form", 1.5, "right"),
        )
        self._lines = [_line(level, standing) for level, standing in standings.items()]

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect)
        note = stack.take_bottom(60)
        draw_paragraph(ui.surface, NOTE, note, size=theme.SMALL, colour=theme.MUTED)
        self._table.draw(ui, stack.rest, self._lines)


def _line(level: int, standing: Standing) -> list[Cell]:
    counts = standing.won, standing.drawn, standing.lost, standing.unaided
    form = standing.form.value
    return [
        f"{level}  {LEVELS[level].name}",
        *((str(count), theme.TEXT if count else theme.FAINT) for count in counts),
        ("–", theme.FAINT) if form is None else f"{form:.0%}",
    ]
