"""A PDN file as training experience: its games are the traces."""

import math
from pathlib import Path

from checkers.game import Game
from checkers.pdn import read_pdn
from learner.settings import SOURCES
from learner.trace import Traces, traces_of
from learner.value import DRAWN, LOST, WON

_RESULTS = {"1-0": WON, "0-1": LOST, "1/2-1/2": DRAWN}


class RecordedGames:
    def __init__(self, path: str | Path) -> None:
        if not Path(path).is_file():
            options = ", ".join(SOURCES)
            raise ValueError(f"there is no file {path}: a source is a PDN file or one of {options}")
        self.games = [
            (record.game, _result(record.game, record.result))
            for record in read_pdn(path)
            if not record.error and record.game.moves
        ]
        if not self.games:
            raise ValueError(f"{path} has no legal game with moves to learn from")

    def traces(self, games: range) -> Traces:
        """The games with these numbers. After its last game, the file starts again."""
        return traces_of(self.games[number % len(self.games)] for number in games)


def _result(game: Game, tag: str) -> float:
    """The result for Black. Most recorded games stop early, and then only the tag knows it."""
    outcome = game.outcome()
    if outcome and outcome.winner:
        return WON if outcome.winner == "black" else LOST
    return _RESULTS.get(tag, DRAWN if outcome else math.nan)
