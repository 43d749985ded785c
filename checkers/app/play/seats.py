"""Who plays each side: a person, or the computer at some level."""

import re
from pathlib import Path
from typing import NamedTuple

from checkers.pdn import Record, result_of
from checkers.pdn.spelling import file_sides
from checkers.pieces import SIDES, Side, SideNames, other, usual_sides
from learner.levels import LEVELS

OWN_EVENT = "Casual game"
NAME_TAG: dict[Side, str] = {"black": "Black", "red": "White"}
LEVEL_TAG: dict[Side, str] = {"black": "BlackLevel", "red": "WhiteLevel"}
MODEL_TAG: dict[Side, str] = {"black": "BlackModel", "red": "WhiteModel"}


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
    levels = {LEVEL_TAG[side]: str(each.level) for side, each in computers.items()}
    models = {MODEL_TAG[side]: each.model for side, each in computers.items() if each.model}
    return names | levels | models


def seats_from_tags(tags: dict[str, str]) -> Computers:
    levels = {str(number): number for number in LEVELS}
    written = {side: tags.get(LEVEL_TAG[side], "") for side in SIDES}
    return {
        side: Computer(levels[text], _model_in(tags, side))
        for side, text in written.items()
        if text in levels
    }


def sides_of(record: Record, tournament: bool) -> SideNames:
    """A file's game has its own names for the sides. Black and White give way to the setting."""
    named, tags = file_sides(record.tags), record.tags
    is_foreign = record.source and "Black" in tags and tags.get("Event") != OWN_EVENT
    return (
        named
        if is_foreign and not (tournament and named.red == "White")
        else usual_sides(tournament)
    )


def player_name(record: Record, side: Side) -> str:
    """A file's word for the side is no name."""
    name = record.tags.get(NAME_TAG[side], "").strip("? ")
    return "" if name.lower() in ("black", "red", "white") else name


def score_of(side: Side, result: str | None) -> float | None:
    return {result_of(side): 1.0, result_of(None): 0.5, result_of(other(side)): 0.0}.get(
        result or ""
    )


def _model_in(tags: dict[str, str], side: Side) -> str:
    """Without its tag, the model's name in the player's still finds it among the user's models."""
    named = re.fullmatch(r"Level \d, \w+ \((.+)\)", tags.get(NAME_TAG[side], ""))
    return tags.get(MODEL_TAG[side], named[1] if named else "")
