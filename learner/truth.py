"""How far V̂ is from the true V, on the boards where the endgame tables know it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import FAR_ROW, Board, bit_of, mirrored
from checkers.pieces import SQUARES
from checkers.rules import is_quiet
from learner.endgames.index import PIECES, true_value
from learner.endgames.store import load_tables
from learner.experience.arrays import Values
from learner.model import Model
from learner.value.hypothesis import estimate

BOARDS_EACH = 1000
# The pieces of the side to move, and the opponent's.
BALANCES = [(own, opponent) for own in range(1, PIECES) for opponent in range(1, PIECES + 1 - own)]


class Comparison(NamedTuple):
    """V and V̂ on some boards."""

    boards: NDArray[np.int64]
    truth: Values
    estimates: Values

    @property
    def error(self) -> float:
        """The root mean square of V - V̂."""
        return float(np.sqrt(np.mean(np.square(self.truth - self.estimates))))

    @property
    def error_of_zero(self) -> float:
        """The error of a model that has learned nothing."""
        return self._replace(estimates=np.zeros_like(self.truth)).error

    @property
    def share_right(self) -> float:
        """How often the sign of V̂ names the winner, on the boards that have one."""
        decided = self.truth != 0
        return float(np.mean(self.estimates[decided] * self.truth[decided] > 0))

    def having(self, own: int, opponent: int) -> "Comparison":
        """The part with so many pieces on each side."""
        rows = [
            (a.bit_count(), b.bit_count()) == (own, opponent) for a, b, _ in self.boards.tolist()
        ]
        return Comparison(self.boards[rows], self.truth[rows], self.estimates[rows])

    @property
    def worst(self) -> int:
        """The row with the largest error."""
        return int(np.argmax(np.abs(self.truth - self.estimates)))


def compare_with_truth(model: Model) -> Comparison:
    """Every model is measured on the same boards: quiet ones, as many for each balance."""
    tables, boards, hypothesis = load_tables(), _sample(), model.hypothesis
    truth = [true_value(tables, board) for board in boards]
    estimates = [estimate(hypothesis, board) for board in boards]
    return Comparison(np.array(boards), np.array(truth), np.array(estimates))


@cache
def _sample() -> list[Board]:
    random = np.random.RandomState(0)  # its stream is the same in every version of NumPy
    bits = [1 << bit_of(square, "black") for square in SQUARES]
    boards: list[Board] = []
    for own_count, opponent_count in BALANCES:
        wanted = len(boards) + BOARDS_EACH
        while len(boards) < wanted:
            pieces = [bits[index] for index in random.permutation(32)[: own_count + opponent_count]]
            own, opponent = sum(pieces[:own_count]), sum(pieces[own_count:])
            kings = sum(piece for piece in pieces if random.random() < 0.5)
            board = own, opponent, kings | own & FAR_ROW | opponent & mirrored(FAR_ROW)
            if is_quiet(board):
                boards.append(board)
    return boards
