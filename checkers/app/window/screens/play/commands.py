"""The keys of the Play screen, and the menus that show them."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from checkers.app.play import edits
from checkers.app.play.controller import PlayController
from checkers.app.play.session import STEPS
from checkers.app.window.screens.play.game_files import GameFiles
from checkers.app.window.screens.play.sharing import Sharing
from checkers.app.window.toolkit.menu import Item, Menu
from checkers.app.window.toolkit.ui import Action, Ui

SHORTCUTS = (
    ("11-15, 9x18x27", "Type a move; Esc starts again"),
    ("Left, Right", "Step through the moves"),
    ("Home, End", "First and last position"),
    ("Up, Down", "Another move in this one's place"),
    ("V, B", "Into a variation, and back out"),
    ("Ctrl+Z, Ctrl+Y", "Take back or undo; redo"),
    ("H, M", "Hint; move now"),
    ("P", "Pause the clock or the computers"),
    ("D, Ctrl+R", "Offer a draw; resign"),
    ("N, E", "New game; set up a position"),
    ("F", "Flip the board"),
    ("Q, S, O", "Square numbers, sounds, settings"),
    ("A, R, T", "Analysis, review, explorer"),
    ("W", "Next mistake in the review"),
    ("K", "Keep the line that you clicked"),
    ("C", "Comment, and the players' names"),
    ("! and ?", "Mark the move"),
    ("Ctrl+Up", "Promote the variation"),
    ("Delete", "The variation; with Shift, from here"),
    ("Right button", "Click for a ring, drag for an arrow"),
    ("Ctrl+O, L, G", "Open a file; its list; my games"),
    ("PgUp, PgDn", "The list's previous and next game"),
    ("Ctrl+S", "Save; with Shift, to another file"),
    ("Ctrl+C", "Copy the game; with Shift, the FEN"),
    ("Ctrl+V", "Paste a game or a position"),
)
MARK_NAMES = {
    "!": "Good move !",
    "!!": "Brilliant !!",
    "!?": "Interesting !?",
    "?!": "Slip ?!",
    "?": "Mistake ?",
    "??": "Blunder ??",
}


class Commands:
    """Those that need nothing of the screen itself."""

    def __init__(
        self, ui: Ui, controller: PlayController, files: GameFiles, sharing: Sharing
    ) -> None:
        self._ui, self._controller, self._files, self._sharing = ui, controller, files, sharing
        self.keys: dict[str, Action] = {
            **{key: partial(controller.step, key) for key in STEPS},
            **{sign: partial(controller.edit, partial(edits.type_mark, sign)) for sign in "!?"},
            "escape": lambda: controller.entry.clear(),
            "backspace": lambda: controller.entry.clear(),
            "ctrl+z": controller.take_back,
            "ctrl+y": controller.redo,
            "ctrl+shift+z": controller.redo,
            "ctrl+up": partial(controller.edit, edits.promote),
            "delete": partial(controller.edit, edits.delete_variation),
            "shift+delete": controller.delete_from_here,
            "k": controller.keep_line,
            "h": controller.ask_hint,
            "m": controller.move_now,
            "p": controller.toggle_pause,
            "e": files.set_up,
            "f": controller.flip,
            "q": partial(self._switch, "numbers"),
            "s": partial(self._switch, "sound"),
            "a": partial(self._show_panel, "analysis"),
            "r": partial(self._show_panel, "review"),
            "t": partial(self._show_panel, "explorer"),
            "ctrl+o": files.choose_file,
            "l": files.show_list,
            "page up": partial(files.step_through_list, "up"),
            "page down": partial(files.step_through_list, "down"),
            "c": files.edit_details,
            "g": files.show_own,
            "ctrl+s": files.save,
            "ctrl+shift+s": files.save_to,
            "ctrl+c": sharing.copy_game,
            "ctrl+shift+c": sharing.copy_position,
            "ctrl+v": files.paste,
        }

    def games_menu(self, anchor: Rect) -> None:
        files, sharing = self._files, self._sharing
        diagrams: list[Item] = [
            ("Save as PNG…", partial(sharing.save_diagram, ".png")),
            ("Save as SVG…", partial(sharing.save_diagram, ".svg")),
            ("Copy as a picture", sharing.copy_png),
            ("Copy as SVG", sharing.copy_svg),
        ]
        self._menu(
            anchor,
            [
                ("Open…", files.choose_file),
                *[("List of games…", files.show_list)] * files.has_list,
                ("Paste game or position", files.paste),
                ("Set up a position…", files.set_up),
            ],
            [
                ("My games…", files.show_own),
                ("Unfinished games…", files.show_unfinished),
                ("My record…", files.show_record),
            ],
            [
                ("Names and comment…", files.edit_details),
                ("Save", files.save),
                ("Save to…", files.save_to),
            ],
            [
                ("Copy game (PDN)", sharing.copy_game),
                ("Copy position (FEN)", sharing.copy_position),
                ("Diagram…", partial(self._menu, anchor, diagrams)),
            ],
        )

    def move_menu(self, anchor: Rect) -> None:
        session, keys, edit = self._controller.session, self.keys, self._controller.edit
        marks = [*MARK_NAMES.items(), *[("", "No mark")] * bool(edits.mark_of(session.node))]
        variation = [
            ("Promote the variation", keys["ctrl+up"]),
            ("Delete the variation", keys["delete"]),
        ]
        self._menu(
            anchor,
            [
                ("Comment…", keys["c"]),
                *[("Rub out arrows and rings", partial(edit, edits.rub_out))]
                * bool(session.node.drawings),
            ],
            [
                (name, partial(edit, partial(edits.set_mark, mark)))
                for mark, name in marks
                if session.ply
            ],
            variation * (not session.node.is_main)
            + [("Delete from here", keys["shift+delete"])] * session.can_cut,
        )

    def _menu(self, anchor: Rect, *groups: Sequence[Item]) -> None:
        keys = {action: key.title() for key, action in self.keys.items()}
        self._ui.open(Menu(anchor, *groups, keys=keys))

    def _switch(self, name: str) -> None:
        self._controller.configure(**{name: not getattr(self._controller.settings, name)})

    def _show_panel(self, name: str) -> None:
        self._controller.configure(
            panel="game" if self._controller.settings.panel == name else name
        )
