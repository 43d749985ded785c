"""Builds the endgame tables: list every board's moves once, then work back from the lost boards."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import FAR_ROW, HOME_ROW, bit_of, count, lowest
from checkers.jit import kernel
from checkers.pieces import SQUARES
from checkers.rules import MAX_MOVES, Moves, generate, play, quiet_plies_after
from learner.endgames import DRAW, PIECES, SIZE, Tables, index_of

Indices = NDArray[np.int32]
Plies = NDArray[np.uint8]

_UNKNOWN = DRAW  # a board that is never settled is a draw
_MOVES_PER_BOARD = 4  # more than the mean


def solve() -> Tables:
    bits = [1 << bit_of(square, "black") for square in SQUARES]
    occupancies = np.array(
        [mask for n in range(PIECES + 1) for mask in sorted(map(sum, combinations(bits, n)))]
    )
    # Board i leads to successors[first[i]:first[i + 1]]. Each is twice an index, plus one if the
    # move is progress: a capture or a man move.
    first = np.zeros(SIZE + 1, np.int32)
    successors = np.empty(SIZE * _MOVES_PER_BOARD, np.int32)
    to_end = np.full(SIZE, _UNKNOWN, np.uint8)
    _list_moves(occupancies, first, successors, to_end, np.empty(MAX_MOVES, np.int64))
    to_progress = to_end.copy()

    for distances, counts_progress in ((to_end, False), (to_progress, True)):
        wanted = to_end != DRAW if counts_progress else True
        boards = np.flatnonzero((first[1:] > first[:-1]) & wanted).astype(np.int32)
        for plies in range(1, DRAW):
            left = _settle(boards, plies, first, successors, distances, to_end, counts_progress)
            if left == len(boards):
                break
            boards = boards[:left]
    return np.stack([to_end, to_progress], axis=1).view("<u2").ravel()


@kernel
def _list_moves(
    occupancies: NDArray[np.int64], first: Indices, successors: Indices, to_end: Plies, moves: Moves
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
                    progress = quiet_plies_after(board, move, 0) == 0
                    successors[listed] = 2 * index_of(play(board, move)) + progress
                    listed += 1
                if not found:
                    to_end[index] = 0
            index += 1
            first[index] = listed


@kernel
def _settle(
    boards: Indices,
    plies: int,
    first: Indices,
    successors: Indices,
    distances: Plies,
    to_end: Plies,
    counts_progress: bool,
) -> int:
    """Find the boards at this distance. Move the others to the front, and return their number.

    The winner needs one move to a lost board that is nearer. The loser has no move but such.
    """
    left = 0
    for board in boards:
        winning = (to_end[board] if counts_progress else plies) % 2 == 1
        settled = not winning
        for successor in successors[first[board] : first[board + 1]]:
            after = successor >> 1
            nearer = distances[after] < plies or (counts_progress and successor & 1 == 1)
            decisive = nearer and to_end[after] != DRAW and to_end[after] % 2 != winning
            if decisive == winning:
                settled = winning
                break
        if settled:
            distances[board] = plies
        else:
            boards[left] = board
            left += 1
    return left
