"""A PDN file as training experience: its games are the traces."""

from pathlib import Path

from checkers.files import OWN_GAMES, own_games_path, user_path
from checkers.game import Game
from checkers.pdn import read_pdn
from learner.settings import SOURCES
from learner.trace import Trace, Traces
from learner.value.hypothesis import DRAWN, LOST, WON

_RESULTS = {"1-0": WON, "0-1": LOST, "1/2-1/2": DRAWN}


def games_file(source: str | Path) -> Path:
    """The whole path of a PDN file, so that a resumed run finds it. `mine` is the user's own."""
    path = own_games_path() if source == OWN_GAMES else user_path(source)
    if path.is_file():
        return path.resolve()
    if source == OWN_GAMES:
        raise ValueError("you have no games of your own yet: finish one on the Play screen")
    options = ", ".join([*SOURCES, OWN_GAMES])
    raise ValueError(f"there is no file {source}: a source is a PDN file or one of {options}")


class RecordedGames:
    def __init__(self, source: str) -> None:
        path = games_file(source)
        self.games = [
            Trace(record.game, _result(record.game, record.result))
            for record in read_pdn(path)
            if not record.error and record.game.moves
        ]
        if not self.games:
            raise ValueError(f"{path} has no legal game with moves to learn from")

    def traces(self, games: range) -> Traces:
        """The games with these numbers. After its last game, the file starts again."""
        return Traces.of(self.games[number % len(self.games)] for number in games)


def _result(game: Game, tag: str) -> float:
    """The result for Black. Most recorded games stop early, and then only the tag knows it."""
    by_the_rules = Trace.of(game).result
    return by_the_rules if abs(by_the_rules) == WON else _RESULTS.get(tag, by_the_rules)
