"""Who plays each side: a person, or the computer at some level."""

from pathlib import Path
from typing import NamedTuple

from checkers.pieces import SIDES, Side, other
from learner.levels import LEVELS

NAME_TAG: dict[Side, str] = {"black": "Black", "red": "White"}
LEVEL_TAG: dict[Side, str] = {"black": "BlackLevel", "red": "WhiteLevel"}


class Computer(NamedTuple):
    level: int
    model: str = ""  # a name or a path; empty for the strongest shipped model

    def __str__(self) -> str:
        model = f" ({Path(self.model).stem})" if self.model else ""
        return f"Level {self.level}, {LEVELS[self.level].name}{model}"


Computers = dict[Side, Computer]  # people play the other sides


def seat(mode: str, first: Computer, second: Computer) -> Computers:
    """The computers for one of `settings.MODES`."""
    if mode == "watch":
        return {"black": first, "red": second}
    return {other(side): first for side in SIDES if side == mode}


def seat_tags(computers: Computers) -> dict[str, str]:
    people = {"black": "Player A", "red": "Player B"} if not computers else {}
    names = {NAME_TAG[side]: str(computers.get(side) or people.get(side, "You")) for side in SIDES}
    return names | {LEVEL_TAG[side]: str(each.level) for side, each in computers.items()}


def seats_from_tags(tags: dict[str, str]) -> Computers:
    levels = {str(number): number for number in LEVELS}
    written = {side: tags.get(LEVEL_TAG[side], "") for side in SIDES}
    return {side: Computer(levels[text]) for side, text in written.items() if text in levels}
