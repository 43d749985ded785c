"""Direct feedback: the true V where the tables have it, and a deeper search elsewhere."""

from checkers.bitboard import board_at
from checkers.jit import kernel
from checkers.rules import can_move
from learner.endgames.store import load_tables
from learner.endgames.tables import covers, true_value
from learner.experience.arrays import TraceArrays, Values
from learner.experience.chance import next_seed
from learner.search.alpha_beta import look_ahead
from learner.search.state import Searcher, begin_game, clear_memory, new_searcher
from learner.settings import Settings
from learner.value.hypothesis import Hypothesis


class Teacher:
    def __init__(self, settings: Settings) -> None:
        self._searcher, self._depth = new_searcher(None, load_tables()), settings.deepest

    def label(self, traces: TraceArrays, hypothesis: Hypothesis, v_train: Values) -> None:
        _label(traces, self._searcher.using(hypothesis), self._depth, v_train)


@kernel
def _label(traces: TraceArrays, teacher: Searcher, depth: int, v_train: Values) -> None:
    for b in range(len(v_train)):
        board = board_at(traces.boards, b)
        if not (can_move(board) and board[1]):
            continue
        if covers(teacher.tables, board):
            v_train[b] = true_value(teacher.tables, board)
        else:
            begin_game(teacher, board)
            clear_memory(teacher, next_seed(teacher.state.salt, 0))
            _, v_train[b] = look_ahead(teacher, board, depth, b)
