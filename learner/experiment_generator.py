"""The Experiment Generator takes the current hypothesis, and poses the next problem: a board.

>>> from learner import Settings, train
>>> generator = ExperimentGenerator(Settings(source="ballots"))
>>> generator.propose(train(games=0).weights, games=range(5)).boards.shape
(5, 3)
"""

import numpy as np

from checkers.ballots import ballots
from checkers.bitboard import Boards, put_board
from checkers.game import Game
from checkers.jit import kernel
from checkers.rules import MAX_MOVES, Moves
from learner.dice import below, roll
from learner.model import usable
from learner.random_boards import START, random_ending, wander
from learner.search import choose
from learner.searcher import Searcher, new_searcher, reach
from learner.settings import Settings
from learner.trace import Integers, Starts
from learner.value import Weights, estimate, worth

# The least and the most random plies in an opening. Patterns have far more to see.
OPENING_PLIES = {"six": (3, 3), "patterns": (2, 12)}
CANDIDATES = 8  # a surprise is the worst of this many boards


class ExperimentGenerator:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        if settings.source == "ballots":
            self._ballots = np.array([Game(ballot.fen).board for ballot in ballots()])

    def propose(self, weights: Weights, games: range) -> Starts:
        """A start for each game. It depends on the seed and the game's number."""
        weights = usable(weights, self.settings.features)
        luck = np.empty(len(games), np.int64)
        _seed_games(self.settings.seed, games.start, luck)
        boards, turns = np.empty((len(games), 3), np.int64), np.zeros(len(games), np.int64)
        match self.settings.source:
            case "start":
                boards[:] = START
            case "ballots":
                boards[:], turns[:] = self._ballots[luck % len(self._ballots)], 1
            case "endings":
                _endings(luck, boards)
            case "surprises":
                _surprises(new_searcher(weights, table_bits=1), luck, boards, turns)
            case _:
                least, most = OPENING_PLIES[self.settings.features]
                _openings(least, most, luck, boards, turns, np.empty(MAX_MOVES, np.int64))
        return Starts(boards, turns, luck)


@kernel
def _seed_games(seed: int, first_game: int, luck: Integers) -> None:
    for game in range(len(luck)):
        luck[game] = roll(roll(seed, 0), first_game + game)


@kernel
def _openings(
    least: int, most: int, luck: Integers, boards: Boards, turns: Integers, moves: Moves
) -> None:
    for game in range(len(luck)):
        plies = least + below(most - least + 1, luck[game])
        board, turns[game] = wander(plies, luck[game], moves)
        put_board(boards, game, board)


@kernel
def _endings(luck: Integers, boards: Boards) -> None:
    for game in range(len(luck)):
        put_board(boards, game, random_ending(luck[game]))


@kernel
def _surprises(searcher: Searcher, luck: Integers, boards: Boards, turns: Integers) -> None:
    """Of a few random boards, the one where V̂ is furthest from what one move ahead shows."""
    weights = searcher.weights
    for game in range(len(luck)):
        worst = -1.0
        for candidate in range(CANDIDATES):
            seed = roll(luck[game], -candidate)
            board, turn = wander(4 + below(40, seed), seed, searcher.state.moves[0])
            reach(searcher, board, 0)
            ahead = worth(weights, choose(searcher, board, 0, seed)[1])
            error = abs(ahead - estimate(weights, board))
            if error > worst or not candidate:
                worst, turns[game] = error, turn
                put_board(boards, game, board)
