"""The Critic takes the trace of a game, and gives training examples: pairs of b and V_train(b).

>>> from checkers import Game
>>> from learner import Settings, train
>>> game = Game("B:W18:B14")
>>> game.push("14x23")
>>> Critic(Settings()).label([game], train(games=0).weights).values
array([100.])
"""

from checkers.bitboard import board_at
from checkers.jit import kernel
from learner.experience.arrays import TraceArrays, Values, Weights
from learner.experience.teacher import Teacher
from learner.settings import Settings
from learner.trace import Examples, Traces
from learner.value.hypothesis import Hypothesis, estimate


class Critic:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Indirect feedback tells only how a game ended. Direct feedback is a teacher's word on
        # every board.
        indirect = settings.own_labelling or by_successor
        self._rule = Teacher(settings).label if settings.feedback == "direct" else indirect

    def label(self, traces: Traces, weights: Weights) -> Examples:
        traces = Traces.of(traces)
        v_train = traces.blank_labels()
        self._rule(traces.arrays, self.settings.kind.hypothesis(weights), v_train)
        return traces.examples(v_train)


@kernel
def by_successor(traces: TraceArrays, hypothesis: Hypothesis, v_train: Values) -> None:
    """V_train(b) = V̂(Successor(b)), the next board on which the same side is to move."""
    for game in range(len(traces.turns)):
        last = traces.bounds[game + 1] - 1
        for b in range(traces.bounds[game], last):
            successor = b + 2
            if successor < last:
                v_train[b] = estimate(hypothesis, board_at(traces.boards, successor))
            else:  # the game is over by then, so the label is the result for b's side
                v_train[b] = traces.values[last] if successor == last else -traces.values[last]
