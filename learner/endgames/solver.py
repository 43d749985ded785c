"""Builds the endgame tables: list every board's moves once, then work back from the lost boards."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import FAR_ROW, HOME_ROW, bit_of, count, lowest
from checkers.jit import kernel
from checkers.pieces import SQUARES
from checkers.rules import MAX_MOVES, Moves, generate, play
from learner.endgames.index import DRAW, PIECES, SIZE, Tables, index_of

Indices = NDArray[np.int32]

_UNKNOWN = DRAW  # a board that is never settled is a draw
_MOVES_PER_BOARD = 4  # more than the mean


def solve() -> Tables:
    bits = [1 << bit_of(square, "black") for square in SQUARES]
    occupancies = np.array(
        [mask for n in range(PIECES + 1) for mask in sorted(map(sum, combinations(bits, n)))]
    )
    # Board i leads to successors[first[i]:first[i + 1]].
    first = np.zeros(SIZE + 1, np.int32)
    successors = np.empty(SIZE * _MOVES_PER_BOARD, np.int32)
    to_end = np.full(SIZE, _UNKNOWN, np.uint8)
    _list_moves(occupancies, first, successors, to_end, np.empty(MAX_MOVES, np.int64))
    boards = np.flatnonzero(first[1:] > first[:-1]).astype(np.int32)
    for plies in range(1, DRAW):
        left = _settle(boards, plies, first, successors, to_end)
        if left == len(boards):
            break
        boards = boards[:left]
    return to_end


@kernel
def _list_moves(
    occupancies: NDArray[np.int64],
    first: Indices,
    successors: Indices,
    to_end: Tables,
    moves: Moves,
) -> None:
    """Visit the boards in the order of their indices, and mark those with no move as lost."""
    index = listed = 0
    for occupied in occupancies:
        pieces = count(occupied)
        for kinds in range(1 << 2 * pieces):
            opponent, kings, rest = 0, 0, occupied
            for place in range(pieces - 1, -1, -1):
                opponent |= (kinds >> (2 * place + 1) & 1) << lowest(rest)
                kings |= (kinds >> 2 * place & 1) << lowest(rest)
                rest &= rest - 1
            own = occupied & ~opponent
            uncrowned = (own & FAR_ROW | opponent & HOME_ROW) & ~kings
            if opponent and not uncrowned:
                board = own, opponent, kings
                found = generate(board, moves)
                for move in moves[:found]:
                    successors[listed] = index_of(play(board, move))
                    listed += 1
                if not found:
                    to_end[index] = 0
            index += 1
            first[index] = listed


@kernel
def _settle(
    boards: Indices, plies: int, first: Indices, successors: Indices, to_end: Tables
) -> int:
    """Find the boards at this distance. Move the others to the front, and return their number.

    The winner needs one move to a lost board that is nearer. The loser has no move but such.
    """
    left, winning = 0, plies % 2 == 1
    for board in boards:
        settled = not winning
        for after in successors[first[board] : first[board + 1]]:
            decisive = to_end[after] < plies and to_end[after] % 2 != winning
            if decisive == winning:
                settled = winning
                break
        if settled:
            to_end[board] = plies
        else:
            boards[left] = board
            left += 1
    return left
