"""What a person has solved, how hard the next puzzle should be, and which mistakes are due."""

import random
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from checkers.files import data_dir
from checkers.versioned_json import DamagedFileError, read_json, read_or_set_aside, write_json
from learner.coach.puzzles import Puzzle

FIRST_GRADE, UP, DOWN = 1.5, 0.2, 0.5  # which settles where five in seven are solved
WAITS = (1, 3, 7)  # days, after a mistake is failed and then each time that it is put right
SECTIONS = ("puzzles", "solved", "mistakes")


class Mistake(NamedTuple):
    played: str
    best: str
    due: int = 0
    """A day's ordinal."""
    waits: int = len(WAITS)
    """How many of `WAITS` are behind it."""


Changes = Mapping[str, Mapping[str, Any]]  # by section and then by FEN; None takes one out


def progress_path() -> Path:
    return data_dir() / "practice.json"


class Progress:
    def __init__(self) -> None:
        self.puzzles: dict[str, bool] = {}  # in the order in which they were tried
        self.solved: dict[str, bool] = {}
        self.mistakes: dict[str, Mistake] = {}

    def load(self) -> str:
        """Returns what went wrong, if anything."""
        sections, problem = read_or_set_aside(progress_path(), _read)
        vars(self).update(sections)
        return problem

    def apply(self, changes: Changes) -> None:
        _merge(vars(self), changes)

    def next_puzzle(self, puzzles: list[Puzzle]) -> Puzzle:
        """A new one if any is near enough, and otherwise one that was failed."""
        grade, top = FIRST_GRADE, max(each.grade for each in puzzles)
        for is_solved in self.puzzles.values():
            grade = min(max(grade + (UP if is_solved else -DOWN), 1), top)
        wanted = grade + random.uniform(-0.5, 0.5)

        def distance(puzzle: Puzzle) -> float:
            seen = {None: 0, False: 2, True: 4}[self.puzzles.get(puzzle.fen)]
            return abs(puzzle.grade - wanted) + seen + random.random() / 100

        return min(puzzles, key=distance)

    def due(self) -> list[str]:
        return [fen for fen, each in self.mistakes.items() if each.due <= _today()]

    def rescheduled(self, fen: str, is_right: bool) -> Mistake | None:
        mistake = self.mistakes[fen]
        waits = mistake.waits + 1 if is_right else 0
        return (
            mistake._replace(due=_today() + WAITS[waits], waits=waits)
            if waits < len(WAITS)
            else None
        )


def store(changes: Changes) -> None:
    """Only the changes, so as to keep what another copy of the program has stored."""
    with FileLock(progress_path().with_suffix(".lock"), timeout=10):
        _merge(sections := _read(progress_path()), changes)
        write_json(progress_path(), sections)


def _read(path: Path) -> dict[str, Any]:
    fields = read_json(path)
    try:
        puzzles, solved, mistakes = (fields.get(name, {}).items() for name in SECTIONS)
        return {
            "puzzles": {fen: bool(each) for fen, each in puzzles},
            "solved": dict(solved),
            "mistakes": {
                fen: Mistake(str(a), str(b), int(c), abs(int(d))) for fen, (a, b, c, d) in mistakes
            },
        }
    except (AttributeError, TypeError, ValueError, OverflowError) as error:
        raise DamagedFileError(f"{path} is damaged") from error


def _merge(sections: dict[str, Any], changes: Changes) -> None:
    for name, entries in changes.items():
        for key, value in entries.items():
            sections[name].pop(key, None)
            if value is not None:
                sections[name][key] = value


def _today() -> int:
    return date.today().toordinal()
