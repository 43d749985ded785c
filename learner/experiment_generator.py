"""The Experiment Generator takes the current hypothesis, and poses a new problem: a start board.

The book's always proposes the first position. Others let the learner explore.

>>> from learner import Settings, train
>>> generator = ExperimentGenerator(Settings(source="ballots"))
>>> generator.propose(train(games=0).weights, games=range(5))[0].turn
'red'
"""

from learner.experience import start_boards
from learner.experience.arrays import Weights
from learner.settings import Settings
from learner.trace import Starts


class ExperimentGenerator:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def propose(self, weights: Weights, games: range) -> Starts:
        """A start board for each game. Its chance depends on the seed and the game's number."""
        kind = self.settings.kind
        hypothesis = kind.hypothesis(weights)
        starts = start_boards.first_position(self.settings.seed, games)
        match self.settings.source:
            case "start":
                pass
            case "ballots":
                start_boards.draw_ballots(starts)
            case "endings":
                start_boards.set_out_endings(starts)
            case "surprises":
                start_boards.find_surprises(starts, hypothesis)
            case _:
                start_boards.play_random_openings(
                    starts, *kind.opening_plies, kind.eleven_man_share
                )
        return Starts(starts)
