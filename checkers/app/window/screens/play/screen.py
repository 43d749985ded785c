"""The Play screen: it lays out its parts, and passes keys and buttons to the controller."""

from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.preferences import PANELS
from checkers.app.play.rematch import awaits_second, rematch
from checkers.app.play.wording import status, suggestion
from checkers.app.window.board import BAR, PLATE, board_and_side
from checkers.app.window.board_screen import BoardScreen
from checkers.app.window.screen import Frame
from checkers.app.window.screens.play.analysis_panel import AnalysisPanel
from checkers.app.window.screens.play.commands import SHORTCUTS, Commands
from checkers.app.window.screens.play.explorer_panel import ExplorerPanel
from checkers.app.window.screens.play.game_files import GameFiles
from checkers.app.window.screens.play.move_list import MoveList
from checkers.app.window.screens.play.name_plates import draw_evaluation_bar, draw_plate
from checkers.app.window.screens.play.new_game import NewGameDialog
from checkers.app.window.screens.play.review_panel import ReviewPanel
from checkers.app.window.screens.play.settings_dialog import SettingsDialog
from checkers.app.window.screens.play.sharing import Sharing
from checkers.app.window.sounds import Sounds
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Confirm
from checkers.app.window.toolkit.layout import Stack, columns, grid, inset, rows
from checkers.app.window.toolkit.text import text_width
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.app.window.toolkit.widgets import button, card, segmented
from checkers.game import Game
from checkers.pdn import iter_pdn
from checkers.pieces import other

PANEL_HEIGHTS = {"game": 48, "analysis": 256, "review": 336, "explorer": 336}
CALLS = ("Second game", "Play again", "Resume")  # what a person will want next


class PlayScreen(BoardScreen):
    shortcuts = SHORTCUTS

    def __init__(self, app: Frame) -> None:
        super().__init__(app)
        self.controller = controller = PlayController(app.worker, self)
        self._seat(controller, Sounds())
        self.games = GameFiles(app, controller)
        self.review = ReviewPanel(controller, lambda found: app.show("practice", mistakes=found))
        self._panels: dict[str, AnalysisPanel | ReviewPanel | ExplorerPanel] = {
            "analysis": AnalysisPanel(controller),
            "review": self.review,
            "explorer": ExplorerPanel(controller, self.games.show_collections),
        }
        sharing = Sharing(app.ui, app.worker, controller)
        self._commands = Commands(app.ui, controller, self.games, sharing)
        self._moves = MoveList(controller, self._commands.move_menu)
        self._keys = self._commands.keys | {
            "d": self.offer_draw,
            "ctrl+r": self.resign,
            "n": self.new_game,
            "ctrl+n": self.new_game,
            "w": self.review.next_mistake,
            "o": self.show_settings,
        }
        self._black_value = 0.0  # kept between positions, so that the bar does not flicker
        app.worker.start(lambda _: self.sounds.load())

    def open(self, **options: Any) -> None:
        pdn, fen, model = (options.get(name) for name in ("pdn", "fen", "model"))
        if model is not None or fen:
            self.controller.challenge(fen, model)
        if pdn:
            next(iter_pdn(pdn))  # a file with no game is refused before the window settles
            self.games.open_file(Path(pdn))
        if "dropped" in options:
            self.on_drop(options["dropped"])

    def on_drop(self, path: Path) -> None:
        if path.suffix.lower() == ".npz":
            self.controller.challenge(None, path)
        else:
            self.games.open_file(path)

    def game(self) -> Game:
        return self.controller.session.game.copy()

    def close(self) -> None:
        self.controller.close()

    def update(self) -> None:
        if self.controller.check_clock():
            self.app.ui.redraw()

    def new_game(self, start: str = "usual") -> None:
        self.app.ui.open(NewGameDialog(self.controller, start))

    def show_settings(self) -> None:
        self.app.ui.open(SettingsDialog(self.controller))

    def resign(self) -> None:
        if self.controller.in_play:
            text = f"{self._name(mover=True)} gives up, and the game is recorded as a loss."
            self.app.ui.open(Confirm("Resign?", text, "Resign", self.controller.resign))

    def offer_draw(self) -> None:
        if self.controller.in_play and self.controller.session.person:
            self.controller.offer_draw()
        elif self.controller.in_play:
            text = f"{self._name(mover=True)} offers a draw. Does {self._name(mover=False)} accept?"
            self.app.ui.open(Confirm("A draw?", text, "Accept", self.controller.agree_draw))

    def ended(self) -> None:
        def advise(level: int, suggested: int) -> None:
            if suggested != level:
                self.tell(f"{suggestion(suggested)}.")

        super().ended()
        if self.controller.session.person:
            ((level, _),) = self.controller.session.computers.values()
            self.controller.suggest_level(level, partial(advise, level))

    def draw(self, ui: Ui, rect: Rect) -> None:
        theme.look.tournament = self.controller.settings.tournament
        board, side = board_and_side(rect)
        self._draw_side(ui, side)
        self._draw_table(ui, board)

    def _draw_table(self, ui: Ui, board: Rect) -> None:
        controller, session = self.controller, self.controller.session
        plate, panel = board.move_to(height=px(PLATE)), controller.settings.panel
        draw_plate(ui, plate.move_to(bottom=board.top - px(6)), controller, other(session.bottom))
        draw_plate(ui, plate.move_to(top=board.bottom + px(6)), controller, session.bottom)
        if panel == "analysis":
            if analysis := controller.adviser.analysis:
                self._black_value = analysis.value * (1 if session.game.turn == "black" else -1)
            elif not session.game.legal_moves() and (outcome := session.game.outcome()):
                self._black_value = 100 if outcome.winner == "black" else -100
            bar = board.move_to(width=px(BAR)).move_to(right=board.left - px(8))
            sign = 1 if session.bottom == "black" else -1
            draw_evaluation_bar(ui, bar, session.bottom, sign * self._black_value, controller.sides)
        arrows = self._panels[panel].arrows() if panel in self._panels else []
        self.board_view.draw(ui, board, arrows)

    def _draw_side(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect)
        new, games, settings = grid(stack.take(), 3)
        button(ui, new, "New game", self.new_game, primary=True, tip="N")
        button(ui, games, "Games", partial(self._commands.games_menu, games), icon="down")
        button(ui, settings, "Settings", self.show_settings)
        is_wide = rect.width >= px(500)
        fill = theme.SELECTED if self.controller.session.shows_result else theme.CARD
        self._draw_status(ui, stack.take(62 if is_wide else 80), status(self.controller), fill)
        self._draw_actions(ui, stack.take_bottom(34 if is_wide else 70), is_wide)
        chosen, labels = self.controller.settings.panel, {name: name.title() for name in PANELS}
        card(
            ui, panel := stack.take(PANEL_HEIGHTS[chosen] - 24 * (chosen != "game" and not is_wide))
        )
        tabs, inside = rows(inset(panel, 8), 32, 1.0, gap=4)
        segmented(ui, tabs, labels, chosen, lambda name: self.controller.configure(panel=name))
        if chosen in self._panels:
            self._panels[chosen].draw(ui, inset(inside, 4, 0))
        self._moves.draw(ui, stack.rest)

    def _draw_actions(self, ui: Ui, rect: Rect, is_wide: bool) -> None:
        controller, session = self.controller, self.controller.session
        back = "Undo" if session.undoable and not session.trial else "Take back"
        can_undo = bool(session.ply or session.undoable or len(controller.entry.path) > 1)
        can_redo = bool(session.redoable or session.neighbour("right"))
        now = "Hurry the computer, or have it make the next move (M)"
        actions: list[tuple[str, Action, bool, str]] = [
            (back, controller.take_back, can_undo, "Ctrl+Z"),
            ("Redo", controller.redo, can_redo, "Ctrl+Y"),
            ("Hint", controller.ask_hint, session.persons_turn, "H"),
            ("Move now", controller.move_now, session.playable, now),
        ]
        if session.study or (session.finished and not session.node.is_main):
            actions.append(
                ("Play on from here", partial(self.new_game, "shown"), session.playable, "")
            )
        elif session.finished:
            again = "Second game" if awaits_second(session) else "Play again"
            actions[3:] = [
                ("Review it", partial(controller.configure, panel="review"), True, "R"),
                (again, lambda: controller.start(rematch(session)), True, ""),
            ]
        elif controller.in_play:
            actions += [
                ("Offer draw", self.offer_draw, True, "D"),
                ("Resign", self.resign, True, "Ctrl+R"),
            ]
        if controller.can_pause:
            actions.append(
                ("Resume" if controller.paused else "Pause", controller.toggle_pause, True, "P")
            )
        lines = (
            [actions]
            if is_wide
            else [actions[: 3 + (len(actions) > 6)], actions[3 + (len(actions) > 6) :]]
        )
        for line, place in zip(lines, grid(rect, 1, len(lines), gap=6), strict=True):
            cells = columns(
                place,
                *(float(text_width(each[0]) + px(24 if is_wide else 900)) for each in line),
                gap=6,
            )
            for (label, action, enabled, tip), cell in zip(line, cells, strict=True):
                button(ui, cell, label, action, enabled=enabled, tip=tip, primary=label in CALLS)

    def _name(self, mover: bool) -> str:
        session = self.controller.session
        side = session.person or session.game.turn
        return self.controller.sides.of(side if mover else other(side))
