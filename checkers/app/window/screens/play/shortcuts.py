"""The keys of the Play screen."""

from functools import partial

from checkers.app.play.controller import PlayController
from checkers.app.window.screens.play.games_menu import GamesMenu
from checkers.app.window.toolkit.ui import Action

SHORTCUTS = (
    ("11-15, 9x18x27", "Type a move, square by square"),
    ("Esc", "Start the move again"),
    ("Left, Right", "Step through the moves"),
    ("Home, End", "First and last position"),
    ("Ctrl+Z, Ctrl+Y", "Take back, redo"),
    ("H", "Hint"),
    ("M", "Move now"),
    ("P", "Pause a game between computers"),
    ("D", "Offer a draw"),
    ("Ctrl+R", "Resign"),
    ("N", "New game"),
    ("E", "Set up a position"),
    ("F", "Flip the board"),
    ("Q", "Square numbers"),
    ("S", "Sounds"),
    ("A, R", "Analysis, review"),
    ("W", "Next mistake in the review"),
    ("V, B", "Into a variation, back to the game"),
    ("Ctrl+O, L", "Open a file, list its games"),
    ("PgUp, PgDn", "The list's previous and next game"),
    ("C", "Names, and a comment on the move"),
    ("G", "My games"),
    ("Ctrl+S", "Save; with Shift, to another file"),
    ("Ctrl+C", "Copy the game; with Shift, the position"),
    ("Ctrl+V", "Paste a game or a position"),
    ("O", "Settings"),
)


def key_actions(controller: PlayController, games: GamesMenu) -> dict[str, Action]:
    """Those that need nothing of the screen itself."""
    settings = controller.settings

    def switch(name: str) -> None:
        controller.configure(**{name: not getattr(settings, name)})

    def show_panel(name: str) -> None:
        controller.configure(panel="game" if settings.panel == name else name)

    def enter_variation() -> None:
        if controller.session.study and (lines := controller.session.variations()):
            controller.show_variation(lines[0])

    return {
        "escape": lambda: controller.entry.clear(),
        "backspace": lambda: controller.entry.clear(),
        "left": lambda: controller.go_to(controller.session.ply - 1),
        "right": lambda: controller.go_to(controller.session.ply + 1),
        "home": lambda: controller.go_to(0),
        "end": lambda: controller.go_to(len(controller.session.moves)),
        "ctrl+z": controller.take_back,
        "ctrl+y": controller.redo,
        "ctrl+shift+z": controller.redo,
        "h": controller.ask_hint,
        "m": controller.move_now,
        "p": controller.toggle_pause,
        "e": games.set_up,
        "f": controller.flip,
        "q": partial(switch, "numbers"),
        "s": partial(switch, "sound"),
        "a": partial(show_panel, "analysis"),
        "r": partial(show_panel, "review"),
        "v": enter_variation,
        "b": controller.leave_variation,
        "ctrl+o": games.choose_file,
        "l": games.show_list,
        "page up": partial(games.step_through_list, "up"),
        "page down": partial(games.step_through_list, "down"),
        "c": games.edit_details,
        "g": games.show_own,
        "ctrl+s": games.save,
        "ctrl+shift+s": games.save_to,
        "ctrl+c": games.copy_game,
        "ctrl+shift+c": games.copy_position,
        "ctrl+v": games.paste,
    }
