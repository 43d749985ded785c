"""The tables in memory, and how to read them.

A rank tells how good a board is for the side to move: 0 for a draw, END - n for a win in n plies,
and its negative for a loss. It holds under the 40-move rule, if the count is at zero.

Boards of up to four pieces have a byte each. Larger ones have only their result, in runs of equal
values. A run is a byte, with its length and its result. A board with a capture pending joins any
run, which makes them far longer, and is read by playing the capture out.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board, count, unsigned
from checkers.jit import inline, kernel
from checkers.machine import zeroed_record
from checkers.rules import can_move, generate, jumpers, play, room_for_moves
from learner.endgames.index import BLOCK, PARTS, TIMED_PIECES, Part, cell_of

Stored = dict[str, NDArray[Any]]
"""A part's `ranks`, or its `runs` and how many each block has. `counts` tallies its results."""
KINDS = {"ranks": "i1", "runs": "u1", "sizes": "<u2", "counts": "<i8"}

END = 1000
BYTE_END = 126  # END, where a rank has to fit in a byte
# A win whose length is not stored counts as UNTIMED plies and a guess, by the lead in pieces.
UNTIMED, _GUESSES = 500, (40, 30, 20, 10, 10)

_SHORT, _LONG = 48, 64  # a run has any length up to the first, or a multiple of the second
_LENGTHS = np.array([*range(1, _SHORT + 1), *range(_LONG, BLOCK + 1, _LONG)], np.int16)
_TIMED_CELLS = max(part.cells.stop for part in PARTS if part.pieces == TIMED_PIECES)
_LAYOUT = [
    ("ranks", np.int8, _TIMED_CELLS),
    ("first_run", np.int32, PARTS[-1].cells.stop // BLOCK + 1),  # of each block
    ("runs", np.uint8, 100_000_000),
]
CELLS = zeroed_record(np.dtype(_LAYOUT, align=True))
"""There is one copy in a process, and it takes memory only as it is filled."""


class Tables(NamedTuple):
    """As far as they are filled, or as far as someone may look."""

    pieces: int
    cells: Any = CELLS


NO_TABLES = Tables(0)


@inline
def covers(tables: Tables, board: Board) -> bool:
    return count(board[0] | board[1]) <= tables.pieces


@inline
def true_value(tables: Tables, board: Board) -> float:
    return 100.0 * sign(rank_of(tables.cells, board))


@kernel
def rank_of(cells: Any, board: Board) -> int:
    own, opponent, _ = board
    if not can_move(board):
        return -END
    if count(own | opponent) <= TIMED_PIECES:
        rank = int(cells["ranks"][unsigned(cell_of(board))])
        return rank + sign(rank) * (END - BYTE_END)
    if jumpers(board):
        moves, best = room_for_moves(), -END
        for index in range(generate(board, moves)):
            best = max(best, before(rank_of(cells, play(board, moves[index]))))
        return best
    result = _result(cells, cell_of(board))
    return result * (END - UNTIMED - _GUESSES[max(result * (count(own) - count(opponent)), 0)])


@inline
def _result(cells: Any, cell: int) -> int:
    """1, 0 or -1."""
    run, left, byte = unsigned(cells["first_run"][unsigned(cell // BLOCK)]), cell % BLOCK, 0
    while left >= 0:
        byte = cells["runs"][run]
        run, left = run + unsigned(1), left - _LENGTHS[unsigned(byte >> 2)]
    return int(byte & 3) - 1


@inline
def write_run(runs: NDArray[np.uint8], place: int, length: int, result: int) -> int:
    """In as many bytes as its length needs. Returns the next place."""
    while length:
        code = length - 1 if length <= _SHORT else _SHORT - 1 + length // _LONG
        runs[place] = code << 2 | result + 1
        place, length = place + 1, length - _LENGTHS[code]
    return place


def fill(part: Part, stored: Stored) -> None:
    """Put a part in memory, after the earlier ones."""
    if part.pieces <= TIMED_PIECES:
        CELLS["ranks"][part.cells.start : part.cells.stop] = stored["ranks"]
    else:
        first = CELLS["first_run"][part.cells.start // BLOCK : part.cells.stop // BLOCK + 1]
        first[1:] = first[0] + np.cumsum(stored["sizes"], dtype=np.int32)
        CELLS["runs"][first[0] : first[-1]] = stored["runs"]


@inline
def before(rank: int) -> int:
    """The rank of the move that leaves the opponent this one. No win dwindles to a draw."""
    return (rank > 1) - (rank < -1) - rank


@inline
def sign(rank: float) -> int:
    return (rank > 0) - (rank < 0)
