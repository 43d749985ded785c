"""How far V̂ is from the true V, on the boards where the endgame tables know it."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import FAR_ROW, Board, bit_of, mirrored
from checkers.pieces import SQUARES
from checkers.rules import is_quiet
from learner.endgames.store import load_tables
from learner.endgames.tables import true_value
from learner.experience.arrays import Values
from learner.model import Model
from learner.value.hypothesis import estimate

BOARDS_EACH = 1000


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

    @property
    def pieces(self) -> Any:
        """On each board."""
        return np.bitwise_count(self.boards[:, 0] | self.boards[:, 1])

    def having(self, pieces: int) -> Comparison:
        rows = self.pieces == pieces
        return Comparison(self.boards[rows], self.truth[rows], self.estimates[rows])

    @property
    def worst(self) -> int:
        """The row with the largest error."""
        return int(np.argmax(np.abs(self.truth - self.estimates)))


def compare_with_truth(model: Model) -> Comparison:
    """Every model is measured on the same boards: quiet ones, as many for each pair of counts."""
    tables, hypothesis = load_tables(), model.hypothesis
    boards = _sample(tables.pieces)
    truth = [true_value(tables, board) for board in boards]
    estimates = [estimate(hypothesis, board) for board in boards]
    return Comparison(np.array(boards), np.array(truth), np.array(estimates))


@cache
def _sample(most_pieces: int) -> list[Board]:
    random = np.random.RandomState(0)  # its stream is the same in every version of NumPy
    bits = [1 << bit_of(square, "black") for square in SQUARES]
    boards: list[Board] = []
    for total, own_count in ((n, own) for n in range(2, most_pieces + 1) for own in range(1, n)):
        wanted = len(boards) + BOARDS_EACH
        while len(boards) < wanted:
            pieces = [bits[index] for index in random.permutation(32)[:total]]
            own, opponent = sum(pieces[:own_count]), sum(pieces[own_count:])
            kings = sum(piece for piece in pieces if random.random() < 0.5)
            board = own, opponent, kings | own & FAR_ROW | opponent & mirrored(FAR_ROW)
            if is_quiet(board):
                boards.append(board)
    return boards
