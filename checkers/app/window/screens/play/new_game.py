"""The dialog that starts a game."""

from functools import partial
from pathlib import Path

from pygame import Rect

from checkers.app.play.clock import CONTROL_TAG
from checkers.app.play.controller import PlayController
from checkers.app.play.preferences import INCREMENTS, MINUTES
from checkers.app.play.rematch import FIRST_OF_PAIR
from checkers.app.play.seats import Computer, seat
from checkers.app.play.session import Session
from checkers.app.play.wording import suggestion
from checkers.app.text import counted
from checkers.app.window.board import draw_board
from checkers.app.window.editor import EditorDialog
from checkers.app.window.screens.play.ballot_list import BallotList
from checkers.app.window.screens.play.settings_dialog import draw_thinking_time
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.layout import Stack, columns, rows, square
from checkers.app.window.toolkit.text import draw_paragraph
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, dropdown, labelled, segmented, toggle
from checkers.game import Game, game_after
from checkers.pieces import SIDES, side_name
from learner.levels import LEVELS
from learner.value.files import shipped_models, user_models

STARTS = {"usual": "Usual", "ballot": "Ballot", "shown": "This position", "setup": "Set up"}
MODELS = {"six": "Six features (weak)"}
ANOTHER_FILE = "\0"  # no model's path


class NewGameDialog(Dialog):
    title = "New game"
    size = (920, 570)
    accept_label = "Start"

    def __init__(self, controller: PlayController, start: str = "usual") -> None:
        self._controller = controller
        settings, session = controller.settings, controller.session
        self.mode, self.start = settings.mode, start
        if start == "shown":
            self.mode = session.game.turn
        models = [each.model for each in session.computers.values()] + ["", ""]
        self.computers = [
            *map(Computer, (settings.level, settings.second_level), models[:2], strict=True)
        ]
        self.minutes, self.increment = settings.minutes, settings.increment
        self.ballots, self.is_pair = BallotList(), True
        self.fen = session.game.fen()
        self._suggested: int | None = None
        controller.suggest_level(settings.level, partial(setattr, self, "_suggested"))
        others = shipped_models()[1:]
        names = [*others, *map(str, user_models()), *filter(None, models)]
        self._models = {"": "The strongest"} | {
            name: MODELS.get(name, Path(name).stem) for name in names
        }

    def draw(self, ui: Ui, rect: Rect) -> None:
        left, right = columns(rect, 1.0, 360, gap=22)
        stack = Stack(left, gap=10)
        names = [side_name(side, self._controller.settings.tournament) for side in SIDES]
        modes = {"black": f"Play {names[0]}", "red": f"Play {names[1]}"}
        modes |= {"two": "Two people", "watch": "AI against AI"}
        game = self._game()
        first = f"{names[SIDES.index(game.turn)]} moves first"
        place = labelled(ui, stack.take(54), "Players", first)
        segmented(ui, place, modes, self.mode, partial(setattr, self, "mode"))
        self._draw_start(ui, stack)
        self._draw_clock(ui, stack.take(54))
        titles = {"two": [], "watch": names}.get(self.mode, ["Opponent"])
        for index, title in enumerate(titles):
            self._draw_computer(ui, stack.take(54), index, title)
        levels = [LEVELS[each.level] for each in self.computers[: len(titles)]]
        if len(levels) == 1:
            draw_paragraph(
                ui.surface, levels[0].description, stack.take(22), size=14, colour=theme.MUTED
            )
            if self._suggested and self._suggested != self._controller.settings.level:
                label = suggestion(self._suggested)
                button(ui, stack.take(), label, partial(self._set_level, 0, self._suggested))
        if any(not level.limit for level in levels) and not self.minutes:
            draw_thinking_time(ui, stack.take(44), self._controller)
        preview = square(right).move_to(top=right.top)
        if self.start == "ballot":
            preview, listing = rows(right, 224, 1.0)
            self.ballots.draw(ui, listing)
        bottom = SIDES[self.mode == "red"]
        draw_board(ui.surface, preview, game.position(), bottom=bottom)

    def accept(self, ui: Ui) -> None:
        game, computers = self._game(), seat(self.mode, *self.computers)
        tags = {CONTROL_TAG: f"{60 * self.minutes}+{self.increment}"} if self.minutes else {}
        if self.start == "ballot":
            self.ballots.check()
            tags |= FIRST_OF_PAIR if self.is_pair else {}
        if game.outcome():
            raise ValueError("The game is already over in that position.")
        for computer in computers.values():
            self._controller.players.model(computer.model)  # a bad file is refused here
        first, second = (each.level for each in self.computers)
        self._controller.configure(mode=self.mode, level=first, second_level=second)
        self._controller.configure(minutes=self.minutes, increment=self.increment)
        self._controller.start(Session.new(game, computers, tags))

    def on_key(self, ui: Ui, key: str) -> None:
        self.ballots.on_key(key)
        super().on_key(ui, key)

    def _game(self) -> Game:
        if self.start == "shown":
            return self._controller.session.game.copy()
        if self.start == "ballot":
            return game_after(" ".join(self.ballots.chosen.moves))
        return Game(self.fen if self.start == "setup" else None)

    def _draw_start(self, ui: Ui, stack: Stack) -> None:
        def edit() -> None:
            ui.open(
                EditorDialog(self.fen, partial(setattr, self, "fen"), SIDES[self.mode == "red"])
            )

        def choose(start: str) -> None:
            self.start, ui.focus = start, None
            self.field = self.ballots.field if start == "ballot" else None
            if start == "setup":
                edit()

        segmented(ui, labelled(ui, stack.take(54), "Start from"), STARTS, self.start, choose)
        if self.start == "ballot":
            label = "Two games, with the colours changed"
            toggle(ui, stack.take(), label, self.is_pair, partial(setattr, self, "is_pair"))
        elif self.start == "setup":
            button(ui, stack.take(), "Edit the position", edit)

    def _draw_clock(self, ui: Ui, rect: Rect) -> None:
        left, right = columns(rect, 1.0, 1.15)
        times = {
            each: f"{counted(each, 'minute')} each" if each else "No clock" for each in MINUTES
        }
        dropdown(
            ui, labelled(ui, left, "Clock"), times, self.minutes, partial(setattr, self, "minutes")
        )
        if self.minutes:
            seconds = {each: counted(each, "second") for each in INCREMENTS}
            place = labelled(ui, right, "Added after each move")
            dropdown(ui, place, seconds, self.increment, partial(setattr, self, "increment"))

    def _set_level(self, index: int, level: int) -> None:
        self.computers[index] = self.computers[index]._replace(level=level)

    def _draw_computer(self, ui: Ui, rect: Rect, index: int, title: str) -> None:
        def set_model(model: str) -> None:
            if model == ANOTHER_FILE:
                ui.open(FileDialog("Choose a model", ".npz", take_file))
            else:
                self.computers[index] = self.computers[index]._replace(model=model)

        def take_file(path: Path) -> None:
            name = self._controller.players.load(path)
            self._models.setdefault(name, path.stem)
            set_model(name)

        level, model = columns(rect, 1.0, 1.15)
        levels = {number: f"{number}  {each.name}" for number, each in LEVELS.items()}
        computer, models = self.computers[index], self._models | {ANOTHER_FILE: "Another file…"}
        dropdown(
            ui,
            labelled(ui, level, f"{title}'s level"),
            levels,
            computer.level,
            partial(self._set_level, index),
        )
        dropdown(ui, labelled(ui, model, "Knowledge"), models, computer.model, set_model)
