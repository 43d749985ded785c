"""The Performance System plays checkers against itself by the hypothesis, and gives the trace.

>>> from learner import Settings, train
>>> from learner.experiment_generator import ExperimentGenerator
>>> weights = train(games=100).weights
>>> starts = ExperimentGenerator(Settings()).propose(weights, games=range(1))
>>> traces = PerformanceSystem(Settings()).play(starts, weights)
>>> traces.game(0).outcome() is not None
True
"""

import math

import numpy as np

from checkers.bitboard import board_at, put_board
from checkers.jit import kernel
from checkers.rules import play, quiet_plies_after
from learner.dice import happens, random_move, roll
from learner.endgames import NO_TABLES, covers, load_tables, true_value
from learner.model import usable
from learner.search import choose
from learner.searcher import Searcher, forget, new_searcher, reach
from learner.settings import Settings
from learner.trace import Starts, Traces, TraceSpace
from learner.value import Weights, worth

# Patterns learn most from the fight. Most of their games stop once one side is this far ahead, or
# kings have shuffled for this many plies, and the search's value stands in for the result.
STOPPED_GAMES, DECIDED, STUCK = 0.8, 90.0, 10


class PerformanceSystem:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # The six features play every game out. Patterns stop where the tables know the result.
        tables = load_tables() if settings.features == "patterns" else NO_TABLES
        self._searcher = new_searcher(np.zeros(7), tables)
        self._space = TraceSpace()

    def play(self, starts: Starts, weights: Weights) -> Traces:
        """Play one game from each start."""
        starts, weights = starts.checked(), usable(weights, self.settings.features)
        searcher = self._searcher._replace(weights=weights)
        traces = self._space.blank(starts)
        _play_games(searcher, starts, self.settings.depth, self.settings.explore, traces)
        return self._space.filled(traces)


@kernel
def _play_games(
    searcher: Searcher, starts: Starts, depth: int, explore: float, traces: Traces
) -> None:
    row = 0
    for game, luck in enumerate(starts.luck):
        board, quiet_plies = board_at(starts.boards, game), 0
        may_stop = searcher.weights.ndim == 2 and happens(STOPPED_GAMES, luck)
        if depth:
            forget(searcher, luck)
        while True:
            put_board(traces.boards, row, board)
            result = reach(searcher, board, quiet_plies)
            if math.isnan(result) and covers(searcher.tables, board):
                result = true_value(searcher.tables, board)
            if not math.isnan(result):
                break

            luck = roll(luck, 0)
            move, score = choose(searcher, board, depth, luck)
            traces.values[row] = result = worth(searcher.weights, score)
            if may_stop and (abs(result) > DECIDED or quiet_plies >= STUCK):
                break
            traces.explored[row] = happens(explore, luck)
            if traces.explored[row]:
                move = random_move(board, searcher.state.moves[0], luck)
            traces.moves[row] = move
            board, quiet_plies = play(board, move), quiet_plies_after(board, move, quiet_plies)
            row += 1

        traces.values[row], traces.moves[row], traces.explored[row] = result, 0, False
        row += 1
        traces.bounds[game + 1] = row
