"""The player's settings, and the file that keeps them."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from checkers.files import data_dir
from checkers.versioned_json import read_json, read_or_set_aside, write_json
from learner.levels import LEVELS

MODES = ("black", "red", "two", "watch")  # the person's side, two people, or two computers
PANELS = ("game", "analysis", "review", "explorer")
MINUTES = (0, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90)  # with 0 there is no clock
INCREMENTS = (0, 1, 2, 3, 5, 10, 15, 30)
THINKING_SECONDS = (0.1, 60.0)


@dataclass
class Preferences:
    sound: bool = True
    animation: bool = True
    numbers: bool = True
    tournament: bool = False
    thinking_seconds: float = 2.0
    panel: str = "game"
    folder: str = ""  # where a file was last opened or saved
    collections: list[str] = field(default_factory=list)  # the explorer's files
    # The last answers to the New game dialog.
    mode: str = "black"
    level: int = 3
    second_level: int = 3
    minutes: int = 0
    increment: int = 3
    # How the last game against each level began, so that the level can vary.
    last_games: dict[str, str] = field(default_factory=dict)

    def last_folder(self) -> Path | None:
        return Path(self.folder) if self.folder and Path(self.folder).is_dir() else None


def settings_path() -> Path:
    return data_dir() / "settings.json"


def load_settings() -> tuple[Preferences, str]:
    """The settings, and what went wrong if the defaults had to stand in."""
    stored, problem = read_or_set_aside(settings_path())
    names = [
        each.name for each in fields(Preferences) if _is_valid(each.name, stored.get(each.name))
    ]
    return Preferences(**{name: stored[name] for name in names}), problem


def wants_tournament_colours() -> bool:
    """The one setting that every screen follows. `load_settings` is the one to report a fault."""
    try:
        return read_json(settings_path()).get("tournament") is True
    except OSError, ValueError:
        return False


def save_settings(changes: dict[str, Any]) -> None:
    """Write only what changed, so as to keep what another copy of the program has set."""
    write_json(settings_path(), read_json(settings_path()) | changes)


def _is_valid(name: str, value: Any) -> bool:
    if name == "thinking_seconds":
        return type(value) in (int, float) and THINKING_SECONDS[0] <= value <= THINKING_SECONDS[1]
    if type(value) is not type(getattr(Preferences(), name)):
        return False
    if name in ("last_games", "collections"):
        return all(type(each) is str for each in (value.values() if type(value) is dict else value))
    allowed = {"mode": MODES, "panel": PANELS, "level": LEVELS, "second_level": LEVELS}
    allowed |= {"minutes": MINUTES, "increment": INCREMENTS}
    return name not in allowed or value in allowed[name]
