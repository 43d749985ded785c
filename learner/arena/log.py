"""The file that lets a stopped match go on."""

import re
import time
from array import array
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from checkers.versioned_json import NewerFileError, read_json, write_json
from learner.arena.statistics import MAX_GAMES, PlayedGame

FORMAT = "checkers match"
MAX_SIZE = 500_000_000


class MatchLog:
    """A match's settings and finished games. A file that holds anything else is refused."""

    def __init__(self, path: Path, settings: Mapping[str, object]) -> None:
        self.path, self.settings = path, dict(settings)
        self.games: dict[int, PlayedGame] = {}
        self._next_save = time.monotonic() + 1
        if path.exists():
            self._load()

    def save(self) -> None:
        start = time.monotonic()
        games = [
            [game.number, game.score, game.moves, *map(_to_microseconds, game.seconds)]
            for game in self.games.values()
        ]
        write_json(self.path, {"format": FORMAT, "settings": self.settings, "games": games})
        self._next_save = start + max(1.0, 50 * (time.monotonic() - start))

    def add(self, game: PlayedGame) -> None:
        """Save too, unless saving would take more than a fiftieth of the match's time."""
        self.games[game.number] = game
        if time.monotonic() >= self._next_save:
            with suppress(OSError):  # `close` will try again, and report it
                self.save()

    def close(self, keep: bool) -> None:
        if keep:
            self.save()
        elif self.path.is_file():
            self.path.unlink()

    def _load(self) -> None:
        try:
            contents = read_json(self.path, MAX_SIZE)
            settings = dict(contents["settings"])
            self.games = {game.number: game for game in map(_to_game, contents["games"])}
        except NewerFileError:
            raise
        except ValueError, LookupError, TypeError, OverflowError:
            raise ValueError(f"{self.path} is not a saved match, or it is damaged") from None
        for name, value in self.settings.items():
            if _nameless(settings.get(name)) != _nameless(value):
                raise ValueError(
                    f"{self.path} holds another match: its {name} is {settings.get(name)}, "
                    f"not {value}"
                )


def _nameless(setting: object) -> str:
    """A model is known by its weights, wherever its file now is."""
    return re.sub(r"^.*(?= \(.*\) with weights )", "", repr(setting))


def _to_microseconds(seconds: array[float]) -> list[int]:
    return [round(1e6 * each) for each in seconds]


def _to_game(saved: tuple[int, float, str, list[int], list[int]]) -> PlayedGame:
    number, score, moves, *times = saved
    if number not in range(MAX_GAMES) or score not in (0, 0.5, 1):
        raise ValueError("not a game")
    a_times, b_times = (array("f", [int(each) / 1e6 for each in side]) for side in times)
    return PlayedGame(int(number), score, str(moves), (a_times, b_times))
