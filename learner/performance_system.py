"""The Performance System solves the problem: it plays checkers, by the hypothesis, against itself.

It takes a start board, and gives the trace of the game.

>>> from learner import Settings, train
>>> from learner.experiment_generator import ExperimentGenerator
>>> weights = train(games=100).weights
>>> starts = ExperimentGenerator(Settings()).propose(weights, games=range(1))
>>> traces = PerformanceSystem(Settings()).play(starts, weights)
>>> traces.game(0).outcome() is not None
True
"""

import math

from checkers.bitboard import Board
from checkers.jit import inline, kernel
from checkers.rules import can_move, play
from learner.experience.arrays import Weights
from learner.experience.chance import happens, next_seed
from learner.experience.self_play import Referee, SelfPlay, begin, is_over, push, random_move
from learner.search.alpha_beta import look_ahead
from learner.search.state import Searcher, ends_in_a_draw, shuffled_moves
from learner.settings import Settings
from learner.trace import Starts, Traces
from learner.value.hypothesis import DRAWN, WON, estimate


class PerformanceSystem:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._referee = Referee(settings)

    def play(self, starts: Starts, weights: Weights) -> Traces:
        """Play one game from each start board."""
        starts = Starts.of(starts, self.settings.seed)
        games = self._referee.set_up(starts.arrays, self.settings.kind.hypothesis(weights))
        depth = self.settings.depth or None  # for None, no search has to be compiled
        play_games(games, depth, self.settings.explore)
        return Traces(self._referee.traces(games))


@kernel
def play_games(games: SelfPlay, depth: int | None, explore: float) -> None:
    """One hypothesis plays both sides. A share ε of the moves, `explore`, is made at random."""
    for game, seed in enumerate(games.starts.seeds):
        b = begin(games, game)
        while not is_over(games):
            seed = next_seed(seed, 0)
            move, value = choose_move(games.player, b, depth, seed)
            is_random = happens(explore, seed)
            if is_random:
                move = random_move(games, b, seed)
            b = push(games, game, b, move, value, is_random)


@inline
def choose_move(player: Searcher, b: Board, depth: int | None, seed: int) -> tuple[int, float]:
    """A move and its value. The book's player has depth 0, and a deeper one searches."""
    if depth is None or depth == 0:
        return best_move(player, b, seed)
    return look_ahead(player, b, depth, seed)


@inline
def best_move(player: Searcher, b: Board, seed: int) -> tuple[int, float]:
    """Take the move with the best V̂. The moves are shuffled, so that chance breaks ties."""
    best, best_value = 0, -math.inf
    for move in shuffled_moves(player, b, seed):
        value = value_of_move(player, b, move)
        if value > best_value:
            best, best_value = move, value
    return best, WON if best_value == math.inf else best_value


@inline
def value_of_move(player: Searcher, b: Board, move: int) -> float:
    """V̂ of the board that it leads to. That board is the opponent's, so the sign changes."""
    after = play(b, move)
    if not can_move(after):
        return math.inf  # V̂ can pass 100, and a win must outrank every estimate
    if ends_in_a_draw(player, b, move):
        return DRAWN
    return -estimate(player.hypothesis, after)
