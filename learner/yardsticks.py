"""Fixed opponents to measure learning against, in games that are compiled from start to end."""

import math
from typing import NamedTuple

import numpy as np

from checkers.bitboard import board_at
from checkers.jit import kernel
from checkers.rules import play, quiet_plies_after
from learner.dice import roll
from learner.experiment_generator import ExperimentGenerator
from learner.model import material_model, usable
from learner.search import choose
from learner.searcher import Searcher, forget, new_searcher, reach
from learner.settings import MAX_GAMES, Settings, check_number
from learner.trace import Starts, Values
from learner.value import WON, Weights


class Yardstick(NamedTuple):
    """The learner at `depth`, against the player that only counts pieces at `opponent_depth`."""

    name: str
    depth: int
    opponent_depth: int

    def score(self, weights: Weights, games: int = 200) -> float:
        opponent = material_model().weights
        return float(duel(weights, self.depth, opponent, self.opponent_depth, games).mean())


# Weaker opponents are beaten after one game of training, and say nothing from then on.
YARDSTICKS = (
    Yardstick("greedy, against material at depth 1", 0, 1),
    Yardstick("depth 4, against material at depth 4", 4, 4),
)


def duel(
    weights: Weights, depth: int, opponent: Weights, opponent_depth: int, games: int, seed: int = 0
) -> Values:
    """The first player's score in each game: 1, ½ or 0. Each opening is played from both sides."""
    for plies in (depth, opponent_depth):
        Settings(depth=plies)
    weights, opponent = (
        usable(each, "patterns" if np.ndim(each) == 2 and len(each) > 7 else "six")
        for each in (weights, opponent)
    )
    check_number("the number of games", games, 1, MAX_GAMES, whole=True)
    starts = ExperimentGenerator(Settings(seed=seed)).propose(np.zeros(7), range((games + 1) // 2))
    scores = np.empty(games)
    _duel(new_searcher(weights), depth, new_searcher(opponent), opponent_depth, starts, scores)
    return scores


@kernel
def _duel(
    one: Searcher, depth: int, other: Searcher, other_depth: int, starts: Starts, scores: Values
) -> None:
    for game in range(len(scores)):
        board, quiet_plies = board_at(starts.boards, game // 2), 0
        luck, ones_turn = roll(starts.luck[game // 2], game), game % 2 == 0
        forget(one, luck)
        forget(other, luck)
        while True:
            reach(other, board, quiet_plies)
            result = reach(one, board, quiet_plies)
            if not math.isnan(result):
                break
            luck = roll(luck, 0)
            if ones_turn:
                move, _ = choose(one, board, depth, luck)
            else:
                move, _ = choose(other, board, other_depth, luck)
            board, quiet_plies = play(board, move), quiet_plies_after(board, move, quiet_plies)
            ones_turn = not ones_turn
        scores[game] = 0.5 + (result if ones_turn else -result) / (2 * WON)
