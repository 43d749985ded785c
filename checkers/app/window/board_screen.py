"""What Play and Practice share: a board to move on by mouse or keys, and a card beside it."""

from pygame import Rect

from checkers.app.play.entry import MoveEntry
from checkers.app.play.tabletop import Tabletop
from checkers.app.play.wording import Status, refusal
from checkers.app.window.board_view import BoardView, Step
from checkers.app.window.screen import Screen
from checkers.app.window.sounds import Name, Sounds
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import inset, rows
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.theme import Colour
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.moves import Move
from checkers.pieces import Position

DASHES = ("-", "[-]", "x")
NUMBER_ENDS = ("space", "return", ".", ",")


class BoardScreen(Screen):
    def _seat(self, tabletop: Tabletop, sounds: Sounds) -> None:
        self._tabletop, self.sounds = tabletop, sounds
        self.board_view = BoardView(tabletop, self.enter, self._sound)
        self._keys: dict[str, Action] = {}
        self._refusal = ""

    def on_key(self, key: str) -> None:
        self._refusal = ""
        if key.isascii() and key.isdigit():
            self.enter(lambda entry: entry.type_digit(key))
        elif key in DASHES:
            self.enter(MoveEntry.type_dash)
        elif key in NUMBER_ENDS and self._tabletop.entry.digits:
            self.enter(MoveEntry.end_number)
        elif key in self._keys:
            self._keys[key]()

    def enter(self, step: Step) -> None:
        """Take a step in the person's move. A refusal is shown until the next one."""
        self._refusal = ""
        try:
            self._tabletop.enter(step)
        except ValueError as error:
            self._refusal = refusal(error, self._tabletop.sides)
            self._sound("refuse")

    # What the controller reports.

    def moved(self, before: Position, move: Move, by_person: bool) -> None:
        self._refusal = ""
        self.board_view.animate(before, move, by_person)

    def jumped(self) -> None:
        self._refusal = ""
        self.board_view.animations.clear()

    def ended(self) -> None:
        self._sound("end")

    def tell(self, message: str, error: bool = False) -> None:
        self.app.ui.toast(message, error)

    def _draw_status(self, ui: Ui, rect: Rect, status: Status, fill: Colour = theme.CARD) -> None:
        draw_box(ui.surface, rect, fill, radius=10)
        top, below = rows(inset(rect, theme.PADDING, 6), 28, 1.0, gap=0)
        draw_text(ui.surface, status.headline, top, size=20, bold=True)
        usual = theme.MUTED if fill == theme.CARD else theme.TEXT
        colour = theme.WARNING if status.urgent or self._refusal else usual
        draw_paragraph(ui.surface, self._refusal or status.detail, below, size=13.5, colour=colour)

    def _sound(self, name: Name) -> None:
        if self._tabletop.settings.sound and self.app.screen(self.app.tab) is self:
            self.sounds.play(name)
