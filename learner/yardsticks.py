"""Fixed opponents to measure learning against, in games that are compiled from start to end."""

import math
from typing import NamedTuple

import numpy as np

from checkers.bitboard import board_at
from checkers.checks import check_number
from checkers.jit import kernel
from learner.experience.arrays import StartArrays, Values, Weights
from learner.experience.chance import next_seed
from learner.experience.start_boards import first_position, play_random_openings
from learner.model import Model, material_model
from learner.performance_system import choose_move
from learner.search.state import Searcher, begin_game, clear_memory, make_move, new_searcher
from learner.settings import MAX_GAMES, Settings
from learner.value import KINDS, SIX
from learner.value.hypothesis import WON

Duellist = Model | Weights


class Yardstick(NamedTuple):
    """The learner at `depth`, against the player that only counts pieces at `opponent_depth`."""

    name: str
    depth: int
    opponent_depth: int

    def score(self, model: Duellist, games: int = 200) -> float:
        return float(duel(model, self.depth, material_model(), self.opponent_depth, games).mean())


# Weaker opponents are beaten after one game of training, and say nothing from then on.
YARDSTICKS = (
    Yardstick("greedy, against material at depth 1", 0, 1),
    Yardstick("depth 4, against material at depth 4", 4, 4),
)


def duel(
    weights: Duellist,
    depth: int,
    opponent: Duellist,
    opponent_depth: int,
    games: int,
    seed: int = 0,
) -> Values:
    """The first player's score in each game: 1, ½ or 0. Each opening is played from both sides."""
    for plies in (depth, opponent_depth):
        Settings(seed=seed, depth=plies)
    check_number("the number of games", games, 1, MAX_GAMES, whole=True)
    starts, scores = first_position(seed, range((games + 1) // 2)), np.empty(games)
    play_random_openings(starts, *SIX.opening_plies, SIX.eleven_man_share)
    _duel(_searcher(weights), depth, _searcher(opponent), opponent_depth, starts, scores)
    return scores


def _searcher(side: Duellist) -> Searcher:
    if isinstance(side, Model):
        return new_searcher(side.hypothesis)
    kind = next((kind for kind in KINDS.values() if kind.shape == np.shape(side)), SIX)
    return new_searcher(kind.hypothesis(side))


@kernel
def _duel(
    one: Searcher,
    depth: int,
    other: Searcher,
    other_depth: int,
    starts: StartArrays,
    scores: Values,
) -> None:
    for game in range(len(scores)):
        board, ones_turn = board_at(starts.boards, game // 2), game % 2 == 0
        seed = next_seed(starts.seeds[game // 2], game)
        clear_memory(one, seed)
        clear_memory(other, seed)
        begin_game(one, board)
        begin_game(other, board)
        while math.isnan(one.state.result):
            seed = next_seed(seed, 0)
            if ones_turn:
                move, _ = choose_move(one, board, depth, seed)
            else:
                move, _ = choose_move(other, board, other_depth, seed)
            make_move(other, board, move)
            board, ones_turn = make_move(one, board, move), not ones_turn
        scores[game] = 0.5 + (one.state.result if ones_turn else -one.state.result) / (2 * WON)
